package matchers

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

// Each of these fails, and so does its negation.
const traps = `
	json.typo != 'admin' → json has no key "typo"
	json.user.rol != 'admin' → json.user has no key "rol" Did you mean "role"?
	json.a == json.b → has no key "a"
	json.nums[3] != 1 → json.nums has no index 3: it has 3 items
	json.nums[-4] != 1 → no index -4
	json.nums[0.5] != 1 → cannot read 0.5: json.nums is a list
	json.nums['0'] != 1 → read by position
	json.nums.length != 1 → len(x)
	json.user[0] != 1 → keys are strings
	json.user[json.n] != 1 → cannot read null
	json.s[0] != 1 → json.s is a string
	json.n.x != 1 → cannot read "x": json.n is null
	json?.n.x != 1 → is null
	json.n.x?.y != 1 → is null
	json?.user.typo != 1 → has no key "typo"
	json.typo.x?.y != 1 → has no key "typo"
	json.s?.x == null → is a string
	(json.s.x ?? 1) == 1 → is a string
	(json.n ?? json.typo) != 1 → has no key
	(json.nums[json.typo] ?? 1) == 1 → has no key
	(len(json.typo) ?? 1) == 1 → has no key
	(jsonpath(json, '$.s.x') ?? 1) == 1 → is a string
	get(json, 'typo') != 1 → has no key
	json.one != duration → unknown name "duration"
	(stats ?? 1) == 1 → Did you mean "status"?
	try(stats, 1) == 1 → unknown name
	1 != '1' → cannot compare a number with a string If the types are meant
	json.t != 1 → a boolean with a number
	json.o != [] → an object with a list
	json.nums != ['3', '1', 2] → a number with a string at [0]
	{a: {'b c': 1}} != {a: {'b c': '1'}} → at .a["b c"]
	json.text not in [1, 2] → a string with a number
	2 not in json.mixed → a number with a string
	1 not in json.user → cannot read 1
	json.n not in json.user → cannot read null
	'x' not in json.n → json.n is null, but in needs a list or an object
	'x' not in json.s → text contains
	json.text not in 2..5 → a range needs a number
	json.n not in 2..5 → is null
	2.5 not in 2..5 → has a fraction
	1 not in 5..2 → the range is empty
	len(1..json.price) > 0 → a whole number
	json.n < 1 → cannot compare null with a number
	json.n <= json.n → null is neither
	json.text < 2 → a string with a number
	json.f < json.t → neither less nor more
	json.n not contains 'x' → json.n is null, but contains needs a string
	json.words not contains 'x' → item in list
	json.n not matches 'x' → is null
	json.one not startsWith 'x' → is a number
	json.n not endsWith 'x' → is null
	text contains json.blank → found in every text
	hasPrefix(text, json.blank) → found in every text
	text matches json.blank → an empty pattern
	text not matches json.one → needs a pattern
	text not matches '(' + json.text → invalid pattern
	text not matches '\b' + json.text → backticks
	jsonpath(json, json.s) != 1 → must start with $
	jsonpath(json, '$.itmes[*]') == [] → Did you mean "items"?
	jsonpath(broken, '$[*]') == [] → cannot be read
	capture(text, 'zz') != 'x' → captures nothing
	capture(text, 'id(x)?') != 'x' → captures nothing
	indexOf(text, 'zz') < indexOf(text, 'ok') → indexOf(text, 'zz') finds nothing
	5 > lastIndexOf(text, 'zz') → finds nothing
	mean(json.empty) < 5 → the list is empty
	median(json.empty) < 5 → the list is empty
	max(json.empty) != 5 → the list is empty
	max(json.one) < 5 → a list or several values
	max(json.holes) < 5 → cannot compare
	min([null]) != 5 → neither
	mean(json.mixed) < 5 → item 1 is a string
	median(json.words) != 5 → needs numbers
	sum(json.holes) < 5 → item 1 is null
	first(json.empty) != 1 → the list is empty
	last(json.s) != 1 → needs a list
	first(json.n) != 1 → is null
	all(json.s, # > 5) → json.s is a string, but all needs a list
	all(json.o, # > 5) → is an object
	none(json.n, # > 5) → is null
	none(json.items, .typo == 1) → # has no key "typo"
	none(json.items, .qty) → .qty is a number, but a condition needs a boolean
	len(filter(json.holes, #)) == 0 → needs a boolean
	count(json.nums) == 0 → len(list)
	reduce(json.empty, #acc + #) != 1 → initial value
	len(groupBy(json.mixed, #)) == 1 → a number with a string
	len(groupBy(json.items, #)) == 1 → cannot group by an object
	sort(json.s) == [] → needs a list
	sort(json.mixed) != [] → a number with a string
	sort(json.nums, json.s) != [] → "asc" or "desc"
	len(uniq(json.mixed)) == 2 → a number with a string
	join(json.nums) != '' → join needs strings
	len(json.n) == 0 → is null
	len(json.one) == 1 → is a number
	keys(json.nums) != [] → needs an object
	values(json.nums) != [] → needs an object
	fromPairs([[1, 2]]) != {} → keys are strings
	fromPairs([['a']]) != {} → item 0 is not one
	json.one[1:] != [] → cannot slice a number
	json.n[1:] == null → cannot slice null
	json.typo[1:] == null → has no key
	take(json.nums, -1) == [] → take cannot use
	string(json.n) != '' → string() of null
	lower(json.n) != 'x' → is null
	int(json.s) != 1 → not a number
	int('1.5') == 1 → not a whole number
	int(json.t) == 1 → is a boolean
	int(json.n) == 0 → is null
	float('NaN') != 1 → not a number
	float('Inf') > 1 → not a number
	float('0x10') > 1 → not a number
	float(json.blank) == 0 → not a number
	float('1e') > 0 → not a number
	float('+-1') < 0 → not a number
	round(1, -1) == 0 → places
	fromJSON(json.s) != 1 → invalid JSON at 1:1
	fromBase64(json.s) != '' → fromBase64 cannot use
	date(json.s) < now() → date cannot use
	date('Fri, 01 Mar 2024 10:20:30 XYZT') < now() → offset is unknown
	date('Fri, 01 Mar 2024 10:20:30 GMT+3') == date(json.at) → offset is unknown
	date('Fri, 01 Mar 2024 10:20:30 GMT-11') == date(json.at) → offset is unknown
	date(json.at) != json.at → a date with a string
	json.at.Year() > 0 → needs a date
	duration('2000000h') + duration('2000000h') < duration('1s') → 292 years
	now() - date('0001-01-01') > duration('1s') → 292 years
	duration('1h') * 1e30 > duration('1s') → 292 years
	nan != 1 → not a finite number
	odd != 1 → is not a value
	1 / 0 > 1 → division by zero
	1 % 0 != 1 → division by zero
	0 ** -1 != 1 → division by zero
	(-8) ** 0.5 != 1 → not a finite number
	json.text + 1 != 2 → cannot apply + to a string and a number If the types
	json.text - json.text != 2 → cannot apply -
	json.n + 1 != 2 → null and a number
	-json.text != 2 → needs a number
	!json.n → json.n is null, but a condition needs a boolean
	json.one && true → needs a boolean
	json.f || json.one → needs a boolean
	json.s ? true : true → needs a boolean
	json.typo == 1 || true → has no key
	let x = json.typo; true → has no key
	[json.typo] != [] → has no key
	json.typo == try(1, 2) || true → has no key
	try(json.a, json.b) != 1 → has no key "b"
	body?.x == null → the body is not JSON
	(body.x ?? 1) == 1 → the body is not JSON
	'x' not in body → the body is not JSON
	1 not in broken → cannot be read
	first(broken) != 1 → cannot be read
	null.x != 1 → is null
	reduce(1..1001, [#acc], 0) == [] → 1000 levels
	broken[0] != 1 → cannot be read
	broken[:1] != [] → cannot be read
	broken < broken → cannot be read
	flatten(broken) != [] → cannot be read
	bottom < 0 → not a finite number
	fromPairs([[1, 'a']]) != {} → this one is a number
	1 + json.huge != 0 → 1000 digits
	ceil(json.huge) != 0 → 1000 digits
	round(json.huge) != 0 → 1000 digits
	2 ** 4001 > 0 → 1000 digits
	(max(broken) ?? 0) == 0 → cannot be read
	(mean(broken) ?? 0) == 0 → cannot be read
	first(json.empty).id != 1 → the list is empty
	json.user[json.t] != 1 → cannot read a boolean
	json.nums.size != 1 → len(x)
	json.user contains 'name' → an object's keys
	{a_b: 1} != {a_b: '1'} → at .a_b
	1 + json.text != 2 → a number and a string If the types
	1e300 ** 1.5 > 0 → not a finite number
	2 ** 2 ** 64 > 0 → 1000 digits
	1e1000 + 1 > 0 → 1000 digits
	round(1, 1001) == 1 → places
	json.one in 1..(1e18 ?? 1) → at most 18 digits
	json.huge + 1 > 0 → 1000 digits
	try(1e-3000000 * 2, 1) > 0 → 1000 digits
	10 ** 10 ** 10 > 0 → 1000 digits
	10 ** 5000 > 0 → 1000 digits
	int(json.huge) > 0 → 1000 digits
	json.nums[json.huge] != 0 → cannot read
	len(1..1000001) > 0 → 1000000 numbers
	len(-9000000000000000000..9000000000000000000) > 0 → 1000000 numbers
	len(repeat(repeat('x', 1000), 1000000)) > 0 → million steps
	len(replace(repeat('x', 100000), 'x', repeat('y', 100000))) > 0 → million steps
	reduce(1..2000, [#acc], 0) == [] → 1000 levels
	jsonpath(reduce(1..2000, [#acc], 0), '$..x') == [] → 1000 levels
`

func TestTraps(t *testing.T) {
	sources, words := table(traps)
	for _, source := range sources {
		negated := "!(" + source + ")"
		sources, words[negated] = append(sources, negated), words[source]
	}
	checkEach(t, sources, func(source string, m *Mismatch) {
		if m == nil || m.Err == nil || !strings.Contains(m.Message+" "+m.Hint, words[source]) {
			t.Errorf("%s: got %+v, want %s", source, m, words[source])
		}
	})
}

func TestOnlyTrueEverPasses(t *testing.T) {
	checkEach(t, lines("1 \n 'true' \n json.user \n [true] \n null \n json?.typo \n jsonpath(json, '$..t')"), func(source string, m *Mismatch) {
		if m == nil || !strings.Contains(m.Message, "not a boolean") {
			t.Errorf("%s: %+v", source, m)
		}
	})
}

// A run that has nearly used its steps stands in for a long one.
func TestWorkIsPaidFor(t *testing.T) {
	long := strings.Repeat("1", 1<<20)
	env := mapMembers{"s": long, "n": json.Number(long), "o": mapMembers{"s": long, "n": json.Number(long)}, "l": make([]any, 20_000), "doc": parsed(t, `["`+long+`"]`)}
	for _, source := range lines(`
		let r = 1..200; all(r, all(r, true))
		all([1, 2, 3, 4, 5, 6, 7, 8], all([1, 2, 3, 4, 5, 6, 7, 8], all([1, 2, 3, 4, 5, 6, 7, 8], all([1, 2, 3, 4, 5, 6, 7, 8], all([1, 2, 3, 4, 5, 6, 7, 8], true)))))
		all(1..500, ` + strings.Repeat("true && ", 200) + `true)
		let big = reduce(1..60, [#acc, #acc], 0); big == big
		toJSON(reduce(1..60, [#acc, #acc], 0))
		flatten(reduce(1..60, [#acc, #acc], 0))
		uniq([reduce(1..60, ({a: #acc, b: #acc}), 0)])
		jsonpath(reduce(1..60, [#acc, #acc], 0), '$..x')
		jsonpath(reduce(1..60, [#acc, #acc], 0), '$' + repeat('[0,1]', 40))
		reduce(1..60, #acc + #acc, 'x')
		reduce(1..60, concat(#acc, #acc), [1])
		try(1..5000, 1)
		s == s
		s < s
		n > 1
		o.s
		o.n
		jsonpath(o, ´$[?search(@, 'x')]´)
		s contains 'x'
		len(s)
		s[1:]
		1 in l
		doc == doc
		all(doc, true)
		sort(1..1500)
		split(s[:5000], '')
	`) {
		e, err := new(Compiler).Expr(source)
		if err != nil {
			t.Fatal(source, err)
		}
		r := newRun(e, env)
		r.steps = maxSteps - 10_000
		if _, err := r.result(); !errors.Is(err, errTooCostly) {
			t.Errorf("%.60s: %v", source, err)
		}
	}
}

func TestSchemaWorkIsPaidFor(t *testing.T) {
	long := strings.Repeat("1", 1<<20)
	for source, value := range map[string]any{
		`{"items":true}`:       make([]any, 20_000),
		`{"type":"array"}`:     parsed(t, JSON(make([]any, 30_000))),
		`{"const":1}`:          long,
		`{"pattern":"1"}`:      long,
		`{"uniqueItems":true}`: []any{long},
	} {
		schema, _ := new(Compiler).Schema(parsed(t, source), "")
		v := validation{work: run{steps: maxSteps - 10_000}}
		if v.apply(schema.root, value, nil); !errors.Is(v.err, errTooCostly) {
			t.Errorf("%s: %v", source, v.err)
		}
	}
}

// A literal pattern is compiled with the expression, and a long list or object is indexed once.
func TestRepeatedChecksAllocateLittle(t *testing.T) {
	env := mapMembers{"text": "abc", "json": parsed(t, wideObject(5000))}
	e, _ := new(Compiler).Expr("text matches '^a[b-c]+$' && json.key4000 == 4000")
	if allocations := testing.AllocsPerRun(10, func() { e.Check(env) }); allocations > 12 {
		t.Errorf("%v allocations", allocations)
	}
	// Only an index gets past text that has become invalid.
	list := parsed(t, JSON(make([]any, 1000))).(lazyList)
	list.doc.text = strings.Repeat(" ", len(list.doc.text)-5) + "true]"
	positions := 0
	for range list.children {
		positions++
	}
	if list.at(999) != true || list.count() != 1000 || positions != 1000 {
		t.Error("a long list was scanned again")
	}
}

func TestUnavailableIsNeverCaught(t *testing.T) {
	checkEach(t, lines(`
		cost_usd < 1
		(cost_usd ?? 0) < 1
		try(cost_usd, 0) < 1
		try(call?.output, '') == ''
		try('output' in call, true)
		try(call == {}, true)
		uniq([call]) != []
		len(merge(call, {})) == 2
		{name: 'shell', output: 'x'} not in [call]
		try(jsonpath([call, {output: 1}], '$[*].output') == [1], true)
		try(jsonpath([call, {output: 1}], '$[?@.output == 1]') != [], true)
		try(toJSON(call) != '', true)
		try(values(call) != [], true)
		try(jsonpath(call, '$.output') != 1, true)
		try(jsonpath([call], '$[*].output') == [], true)
		try(jsonpath([call], '$[?@.output]') == [], true)
		try(jsonpath([call], '$[?@ == $[0]]') != 1, true)
	`), func(source string, m *Mismatch) {
		if m == nil || !errors.As(m.Err, new(Unavailable)) || !strings.HasPrefix(m.Message, "the host reports no") {
			t.Errorf("%s: %+v", source, m)
		}
	})
}

func TestTheLastStepIsAllowed(t *testing.T) {
	e, _ := new(Compiler).Expr("1 < 2")
	for used, want := range map[int]error{maxSteps - 1: nil, maxSteps: errTooCostly} {
		r := newRun(e, nil)
		r.steps = used
		if _, err := r.result(); !errors.Is(err, want) {
			t.Errorf("after %d steps: got %v, want %v", used, err, want)
		}
	}
}

func TestNoEnvironmentHasNoNames(t *testing.T) {
	e, _ := new(Compiler).Expr("status != 500")
	if got := messageOf(e.Check(nil)); got != `unknown name "status"` {
		t.Error(got)
	}
}
