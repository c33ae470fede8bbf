package matchers

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
)

const reply = `{"one":1,"text":"1","s":"héllo wörld","n":null,"t":true,"f":false,"empty":[],"o":{},"blank":"",
	"max":18446744073709551615,"big":9007199254740993,"huge":1e3000000,"price":19.99,
	"nums":[3,1,2],"words":["b","a"],"mixed":[1,"1"],"holes":[1,null],"byID":{"7":"seven"},
	"user":{"name":"Ann","role":"admin"},"at":"2024-03-01T10:20:30Z",
	"items":[{"id":1,"qty":2,"kind":"a"},{"id":2,"qty":0,"kind":"b"},{"id":3,"qty":2,"kind":"a"}]}`

type foldedKeys struct{ mapMembers }

func (f foldedKeys) Get(key string) (any, bool) { return f.mapMembers.Get(strings.ToLower(key)) }

func environment(document any) Members {
	return mapMembers{
		"json": document, "status": 200, "duration_ms": 1.5, "text": "id=42 ok", "tools": []string{"shell", "read"},
		"count": int64(3), "nan": math.NaN(), "pass_rate": 2.0 / 3, "odd": struct{}{},
		"headers":  foldedKeys{mapMembers{"content-type": "text/html"}},
		"saved":    map[string]any{"id": json.Number("1")},
		"cost_usd": Unavailable("the host reports no cost"),
		"body":     errors.New("the body is not JSON"),
		"call":     mapMembers{"name": "shell", "output": Unavailable("the host reports no output")},
		"broken":   []any{errors.New("this item cannot be read")},
		"rate":     Func(func(args ...any) (any, error) { return len(args[0].(string)), nil }),
	}
}

// checkEach judges each source against the lazy and the decoded reply, which must agree.
func checkEach(t *testing.T, sources []string, judge func(source string, m *Mismatch)) {
	t.Helper()
	for _, source := range sources {
		e, err := new(Compiler).Expr(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		judge(source, e.Check(environment(parsed(t, reply))))
		judge(source, e.Check(environment(Detach(parsed(t, reply)))))
	}
}

func lines(text string) (sources []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			sources = append(sources, strings.ReplaceAll(line, "´", "`"))
		}
	}
	return sources
}

// table reads lines of the form `source → words`.
func table(text string) (sources []string, words map[string]string) {
	words = map[string]string{}
	for _, line := range lines(text) {
		source, want, _ := strings.Cut(line, " → ")
		sources, words[source] = append(sources, source), want
	}
	return sources, words
}

const truths = `
	status == 200 && duration_ms < 2 && count == 3
	1 == 1.0 && 100 == 1e2 && 0.10 == .1 && -0 == 0 && 1_000 == 1000 && 0x1F == 31 && 007 == 7 && +1 == 1
	json.max == 18446744073709551615 && json.max != -1 && json.max > 18446744073709551614
	json.big != 9007199254740992 && json.big != 9007199254740992.0 && json.big - 1 == 9007199254740992
	9223372036854775807 + 1 == 9223372036854775808 && 999999999 * 999999999 == 999999998000000001
	9999999999 * 9999999999 == 99999999980000000001
	json.huge > 1e2999999 && json.huge == 10e2999999 && 1e-400 > 0 && -json.huge < 0
	0.1 + 0.2 == 0.3 && json.price * 3 == 59.97 && 7 / 2 == 3.5 && 7 % 4 == 3 && -7 % 4 == -3 && 5.5 % 2 == 1.5
	pass_rate == 2 / 3 && 1e20 / 3 > 33333333333333333333 && 1e-320 / 3 > 0 && 3 - 5 == -2
	2 ** 64 == json.max + 1 && 2 ^ -2 == 0.25 && 9 ** 0.5 == 3 && -json.one == -1 && +json.one == 1 && -(-json.one) == 1
	1 < 2 && 2 <= 2 && 2 >= 2 && 3 > 2 && 1 <= 2 && 3 >= 2 && 'a' < 'b' && 1 < json.nums[2] < 3 && -2 < -1
	json.n == null && json.n == nil && json.one != null && json.user != null && json.n != 'x' && json.n != 0
	json.user == {role: 'admin', name: 'Ann'} && json.nums == [3, 1, 2.0] && json.o == {} && json.empty == []
	json.nums != [3, 1] && json.nums != ['3', 1, 5] && json.user != {name: 1, role: 'x'} && json.user != {name: 'Ann'}
	json.user != {name: 'Ann', rule: 'admin'} && json.holes != [1, 2] && [json.one] == [1]
	json?.typo == null && json.typo?.x == null && json.n?.x == null && json?.typo.x.y == null && json.nums?.[9] == null
	(json.typo ?? 5) == 5 && (json.n ?? 5) == 5 && (json.f ?? 5) == false && (json.a.b.c ?? json.d ?? 1) == 1 && (json.n.x ?? 1) == 1
	(json.n ?? json.user).name == 'Ann' && (json.user ?? 1) == json.user && json.n?.[1:] == null && json.typo?.[1:] == null
	(first(json.empty) ?? 0) == 0 && first(json.empty)?.id == null && (max(json.empty) ?? 0) == 0 && (get(json, 'typo') ?? 1) == 1
	(jsonpath(json, '$.typo') ?? 1) == 1 && (capture(text, 'zz') ?? '') == '' && (jsonpath(json, '$.typo[*]') ?? []) == []
	'n' in json && 'typo' not in json && 'Content-Type' in headers && headers['CONTENT-TYPE'] == 'text/html'
	1 in json.mixed && '1' in json.mixed && null in json.holes && 2 not in json.holes && 'x' not in json.empty && 'shell' in tools
	{id: 2, qty: 0, kind: 'b'} in json.items && json.n not in [1, 2]
	status in 200..299 && 299 in 200..299 && 199 not in 200..299 && 300 not in 200..299 && 0.5 not in 1..2 && 5 in 1..9999999999999 && 1 in 1..1
	1..3 == [1, 2, 3] && 3..1 == [] && 2..2 == [2]
	json.s contains 'wör' && json.s startsWith 'hé' && json.s endsWith 'ld' && json.s not contains 'x' && json.s not startsWith 'ld'
	text matches ´\bok\b´ && text not matches '^ok' && text matches 'id=' + '\\d' && 'a\nb' matches 'a\nb'
	capture(text, ´id=(\d+)´) == '42' && capture(text, ´\d+´) == '42' && capture(text, ´(x)|(ok)´) == 'ok' && capture(text, '(i)(d)') == 'i'
	json.nums[-1] == 2 && json.nums[json.one] == 1 && json.nums[1.0] == 1 && json['user']['name'] == 'Ann' && json.byID[7] == 'seven'
	get(json.user, 'name') == 'Ann' && json[json.items[0].kind == 'a' ? 'one' : 'x'] == 1 && json.items[json.one][first(keys(json.items[0]))] == 2
	json.nums[1:] == [1, 2] && json.nums[:-1] == [3, 1] && json.nums[2:1] == [] && json.nums[-9:9] == json.nums && json.s[1:3] == 'él'
	all(json.items, .id > 0) && any(json.items, #.qty == 0) && none(json.items, .id > 3) && one(json.items, .kind == 'b') && all(json.empty, false)
	map(json.items, .id) == [1, 2, 3] && map(json.nums, #index) == [0, 1, 2] && len(filter(json.items, { .qty > 0 })) == 2
	count(json.items, .qty > 0) == 2 && count([true, false]) == 1 && sum(json.nums) == 6 && sum(json.items, .qty * 0.1) == 0.4 && sum([]) == 0
	find(json.items, .qty == 2).id == 1 && findLast(json.items, .qty == 2).id == 3 && find(json.items, .qty == 9) == null
	findIndex(json.nums, # == 1) == 1 && findLastIndex(json.items, .qty == 2) == 2
	reduce(json.nums, #acc * 10 + #) == 312 && reduce(json.items, merge(#acc, #), json.o).id == 3 && reduce([], #acc, 7) == 7
	map(sortBy(json.items, .qty), .id) == [2, 1, 3] && map(sortBy(json.items, .qty, 'desc'), .id) == [1, 3, 2]
	keys(groupBy(json.items, .kind)) == ['a', 'b'] && len(groupBy([1, 1.0, 2], #)['1']) == 2
	all(json.items, let id = .id; any(json.nums, # == id)) && all(json.items, sum(json.nums) > .id)
	(json.items | filter(.qty > 0) | map(.id) | sum()) == 4 && (json.s | upper()) == 'HÉLLO WÖRLD'
	let u = json.user; let status = 1; u.name == 'Ann' && status == 1 && (u ?? 1) == json.user
	(json.t ? 1 : json.typo) == 1 && (if json.f { 1 } else { 2 }) == 2 && (json.t || json.typo) && !(json.f && json.typo) && not json.f
	try(json.typo, 1) == 1 && try(json.one, 2) == 1 && try(body.x, 1 < 'a', 3) == 3 && try(json.n, 1) == null
	try(all(json.items, .typo && true), 'x') == 'x' && try(reduce(json.typo, #acc), 1) == 1 && try(try(json.a, json.b), try(json.c, 4)) == 4
	map(json.mixed, try(# + 1, 0)) == [2, 0] && try(json.typo == 1 ? 1 : 2, 3) == 3 && try(!(json.typo contains 'x'), 1) == 1
	try(json.typo < 1 || true, 5) == 5 && try(1 in json.typo && true, 5) == 5 && try(json.typo in 1..2 && true, 5) == 5 && try(count(json.nums), 5) == 5
	len(json.s) == 11 && len(json.user) == 2 && len(json.nums) == 3 && len(headers) == 1 && len(tools) == 2
	map([1, 1.5, 'a', true, null, [], {}, now(), duration('1s')], type(#)) == ['int', 'float', 'string', 'bool', 'nil', 'array', 'map', 'time.Time', 'time.Duration']
	string(json.max) == '18446744073709551615' && string(true) == 'true' && string('a') == 'a' && string(json.nums) == '[3,1,2]' && string(-0) == '0'
	int(json.text) == 1 && int(-1.9) == -1 && int(' 007 ') == 7 && float('1.50') == 1.5 && float(2) == 2 && float('-.5e1') == -5 && int('+5') == 5
	fromJSON(toJSON(json.user)) == json.user && toJSON([1]) == '[\n  1\n]' && fromJSON('9007199254740993') == json.big
	abs(-2) == 2 && abs(2) == 2 && ceil(1.1) == 2 && ceil(-1.1) == -1 && floor(-1.1) == -2 && floor(1.9) == 1 && ceil(2) == 2
	round(2.5) == 3 && round(-2.5) == -3 && round(2.675, 2) == 2.68 && round(1.4, 0) == 1
	min(json.nums) == 1 && max(json.nums) == 3 && max(1, 5, 2) == 5 && min(json.words) == 'a' && mean(json.nums) == 2 && mean(1, 2) == 1.5
	median(json.nums) == 2 && median([4, 1, 2, 3]) == 2.5
	lower('AB') == 'ab' && trim(' a ') == 'a' && trim('-a-', '-') == 'a' && trimPrefix('ab', 'a') == 'b' && trimSuffix('ab', 'b') == 'a'
	split('a,b,c', ',') == ['a', 'b', 'c'] && split('a,b,c', ',', 2)[1] == 'b,c' && splitAfter('a,b', ',')[0] == 'a,' && 'a' + 'b' == 'ab'
	replace('aa', 'a', 'b') == 'bb' && replace('aa', 'a', 'b', 1) == 'ba' && repeat('ab', 2) == 'abab' && join(json.words, '+') == 'b+a' && join(tools) == 'shellread'
	hasPrefix(text, 'id') && hasSuffix(text, 'ok') && indexOf(json.s, 'l') == 2 && lastIndexOf(json.s, 'l') == 9 && fromBase64(toBase64('é')) == 'é'
	indexOf(text, 'zz') == -1 && indexOf(text, 'zz') < 0 && indexOf(text, 'zz') <= -1 && indexOf(text, 'id') < indexOf(text, 'ok')
	first(json.nums) == 3 && last(json.nums) == 2 && take(json.nums, 2) == [3, 1] && reverse(json.nums) == [2, 1, 3] && concat([1], [], [2]) == [1, 2]
	flatten([1, [json.nums, [[]]]]) == [1, 3, 1, 2] && uniq([null, 1, 1.0, 10, -1, null]) == [null, 1, 10, -1] && len(uniq([{a: 1, b: 2}, {b: 2, a: 1}])) == 1
	len(uniq([['a', 'b'], ['a,s1:b'], [['a'], 'b'], [['a', 'b']]])) == 4 && len(uniq([date('2024-03-01T11:20:30+01:00'), date(json.at), now()])) == 2
	sort(json.nums) == [1, 2, 3] && sort(json.words, 'desc') == ['b', 'a'] && sort([10, 9.5], 'asc') == [9.5, 10] && sort([]) == []
	keys(json.user) == ['name', 'role'] && values(json.user) == ['Ann', 'admin'] && fromPairs(toPairs(json.user)) == json.user
	merge(json.user, {role: 'x'}, {n: 1}) == {name: 'Ann', role: 'x', n: 1} && {(text): 1}[text] == 1
	date(json.at) < now() && date(json.at) == date('2024-03-01T11:20:30+01:00') && date('2024-03-01T10:20:30.000') == date(json.at)
	date(json.at) + duration('1h') - date(json.at) == duration('60m') && duration('1h') + date(json.at) > date(json.at) - duration('1s')
	duration('1h') - duration('30m') == duration('10m') + 2 * duration('10m') && duration('1s') < duration('1s') * 1.5
	let d = date(json.at); [d.Year(), d.Month(), d.Day(), d.Hour(), d.Minute(), d.Second(), d.Unix()] == [2024, 3, 1, 10, 20, 30, 1709288430]
	date('01/03/2024', '02/01/2006').Format('2006-01-02') == '2024-03-01' && duration('90m').Hours() == 1.5 && date('Fri, 01 Mar 2024 10:20:30 GMT') == date(json.at)
	jsonpath(json, '$.items[*].id') == [1, 2, 3] && jsonpath(json, '$.items[?@.qty > 5]') == [] && jsonpath(json.user, '$.' + 'name') == 'Ann'
	rate('smoke') == 5 && call.name == 'shell' && saved.id == json.one && json.one - status == -199 && json.one-1 == 0
`

func TestTruths(t *testing.T) {
	checkEach(t, lines(truths), func(source string, m *Mismatch) {
		if m != nil {
			t.Errorf("%s: %+v", source, m)
		}
	})
}

func TestFalsehoods(t *testing.T) {
	checkEach(t, lines(`
		false
		json.f
		status != 200
		2 < 2
		2 > 2
		3 <= 2
		2 >= 3
		json.max == -1
		json.big == 9007199254740992.0
		json.n == 0
		json.n == false
		json.n == ''
		json.o == null
		json.user == {name: 'Ann'}
		json.nums == [1, 2, 3]
		json.t && json.f
		json.f || json.f
		any(json.empty, true)
		one(json.items, .qty == 2)
		'typo' in json
		json.s contains 'HÉLLO'
		text matches '^ok'
		date(json.at) == now()
		duration('1s') == duration('2s')
	`), func(source string, m *Mismatch) {
		if m == nil || m.Err != nil || !strings.HasSuffix(m.Message, " is false") {
			t.Errorf("%s: %+v", source, m)
		}
	})
}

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
	round(1, -1) == 0 → places
	fromJSON(json.s) != 1 → invalid JSON at 1:1
	fromBase64(json.s) != '' → fromBase64 cannot use
	date(json.s) < now() → date cannot use
	date('Fri, 01 Mar 2024 10:20:30 XYZT') < now() → offset is unknown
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
	broken[0] != 1 → cannot be read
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
	env := mapMembers{"s": long, "n": json.Number(long), "o": mapMembers{"s": long}, "l": make([]any, 20_000), "doc": parsed(t, `["`+long+`"]`)}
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

func TestUnavailableIsNeverCaught(t *testing.T) {
	checkEach(t, lines(`
		cost_usd < 1
		(cost_usd ?? 0) < 1
		try(cost_usd, 0) < 1
		try(call?.output, '') == ''
		try('output' in call, true)
		try(call == {}, true)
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

// A caret in the source marks where the error must point.
func TestRefusals(t *testing.T) {
	sources, words := table(`
		‸false; true → before a semicolon
		all(json.items, { ‸false; true }) → before a semicolon
		status ==‸ → ends too early
		status ‸= 200 → unexpected "=" Compare with ==
		'é' ==‸= 'é' → Compare with ==
		text ‸=~ 'a' → matches
		status == 1 ‸AND true → The operators are
		‸contains(text, 'a') → text contains 'part'
		json.items[‸*].id → jsonpath(json
		‸$.id == 1 → jsonpath(json
		‸$env.status == 1 → unknown name "$env"
		‸.id == 1 → only in a predicate
		all(json.items, x ‸=> x.id) → the element is #
		all(json.items, ‸#id > 0) → there is no #id
		all(json.items, ‸#acc > 0) → there is no #acc
		reduce(json.items, all(#, ‸#acc)) → there is no #acc
		headers.content‸-type == 'a' → headers['content-type']
		text not matches ‸'\bok' → control character '\b' In an expression
		text matches '\‸d' → backticks
		text matches ‸'' → an empty pattern
		text matches ´é‸(?=a)´ → no lookaround
		capture(text, '‸(a') → missing closing )
		text contains ‸'' → found in every text
		text contains ‸1 → contains needs a string, and this is a number
		jsonpath(json, '$.a[‸') → invalid JSONPath
		‸lenn(text) → unknown function "lenn" Did you mean "len"?
		‸length(text) → len(x)
		‸bitand(1, 2) → unknown function
		text.‸includes('a') → text contains
		text.‸lower() → Write lower(x)
		‸len(1, 2) → len takes 1 argument, and has 2
		‸trim() → 1 to 2 arguments
		‸max() → at least 1 argument
		‸try(1) → try takes 2
		‸get(json) → get takes 2
		status == 200 || ‸201 → x in [a, b]
		type(json) != ‸'object' → never gives "object"
		‸'number' != type(json) → never gives
		type(json) not in ['int', ‸'list'] → never gives
		not json.t != ‸null → never null
		json.a != json.b != ‸null → never null
		json != {a: 1, ‸a: 2} → repeated
		text != ‸b'x' → not supported
		let ‸null = 1; true → cannot name
		let ‸$env = 1; true → cannot name
		sort(json, ‸'down') → "asc" or "desc"
		‸1e9999999999 > 0 → invalid number
	`)
	for _, marked := range sources {
		_, err := new(Compiler).Expr(strings.Replace(marked, "‸", "", 1))
		refusal, ok := errors.AsType[*SyntaxError](err)
		if !ok || refusal.Offset != strings.Index(marked, "‸") || !strings.Contains(refusal.Message+" "+refusal.Hint, words[marked]) {
			t.Errorf("%s: got %#v", marked, refusal)
		}
	}
}

func TestOversizedSourcesAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		" ":                                "empty",
		strings.Repeat("(", 100_000):       "nesting",
		strings.Repeat("1+", 50_000) + "1": "nodes",
		strings.Repeat("x", 300_000):       "256 KiB",
		strings.Repeat("(1 < ", 40) + "x" + strings.Repeat(" < 2)", 40): "too large",
	} {
		if _, err := new(Compiler).Expr(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v", source, err)
		}
	}
}

func TestReads(t *testing.T) {
	for source, want := range map[string]string{
		`saved.x == saved['y'].z`:                     "saved.x@0 saved.y@11",
		`'é' + saved[text] + len(saved)`:              "saved*@7 text*@13 saved*@25",
		`saved?.x == (saved.y.z ?? saved.w)`:          "saved.x?@0 saved.y?@13 saved.w@26",
		`saved.x?.a == saved.y.a?.b`:                  "saved.x?@0 saved.y@14",
		`'x' in saved && text not in saved`:           "saved.x?@7 text*@16 saved*@28",
		`'x' in saved.list`:                           "saved.list@7",
		`try(saved.x, 1) == saved.y`:                  "saved.x?@4 saved.y@19",
		`(saved.x[saved.i] ?? 1) == get(saved, 'g')`:  "saved.x?@1 saved.i@9 saved.g@31",
		`(let saved = var.a; 'k' in saved) && saved`:  "var.a@13 saved*@37",
		`duration < len(count) && null == nil`:        "duration*@0 count*@15",
		`1 < status < 3 && all(json, .id == local.n)`: "status*@4 json*@22 local.n@35",
		`rate('smoke') > rate(text)`:                  "rate.smoke@0 rate*@16 text*@21",
		`$.id`:                                        "json*@0",
	} {
		e, err := new(Compiler).Source(source)
		if err != nil {
			t.Fatal(source, err)
		}
		var got []string
		for _, r := range e.Reads() {
			marks := map[bool]string{true: "*", false: "."}[r.Dynamic] + r.Member + map[bool]string{true: "?"}[r.Optional]
			got = append(got, fmt.Sprintf("%s%s@%d", r.Name, marks, r.Offset))
		}
		if strings.Join(got, " ") != want || e.String() != source {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestExplanations(t *testing.T) {
	for source, want := range map[string][]string{
		`status == 201`: {"status == 201 is false", "status = 200"},
		`json.f`:        {"json.f is false"},
		`json.one`:      {"the expression gives a number, not a boolean", "json.one = 1"},
		`json.t && len( json['nums'] ) > (1 + json.one) * 2 && json.typo`: {"len( json['nums'] ) > (1 + json.one) * 2 is false",
			"json.t = true", "len( json['nums'] ) = 3", "json['nums'] = [3,1,2]", "(1 + json.one) * 2 = 4", "1 + json.one = 2", "json.one = 1"},
		`all(json.nums, # > 1 && #index < 5)`: {"all(json.nums, # > 1 && #index < 5) is false", "json.nums = [3,1,2]", "#index = 1", "# = 1"},
		`any(json.nums, # > 5)`:               {"any(json.nums, # > 5) is false", "json.nums = [3,1,2]"},
		`all(json.nums, # > 0) == json.f`:     {"all(json.nums, # > 0) == json.f is false", "all(json.nums, # > 0) = true", "json.nums = [3,1,2]", "json.f = false"},
		`sum(json.mixed, # * 2) > 0`:          {"cannot apply * to a string and a number", `json.mixed = [1,"1"]`, "#index = 1", `# = "1"`},
		`json.user.nam == 1`:                  {`json.user has no key "nam"`, `json.user = {"name":"Ann","role":"admin"}`},
		`saved.di == 1`:                       {`saved has no key "di"`},
		`json.text != status - status`:        {"cannot compare a string with a number", `json.text = "1"`, "status - status = 0", "status = 200"},
		`(json.words | last()) == 'é'`:        {"(json.words | last()) == 'é' is false", `json.words | last() = "a"`, `json.words = ["b","a"]`},
		`{name: 'Bo', role: 'admin'} == json.user`: {"{name: 'Bo', role: 'admin'} == json.user is false", `json.user = {"name":"Ann","role":"admin"}`,
			"@ json.user.name differs", `- "name": "Bo"`, `+ "name": "Ann"`},
		`true && json.nums == [3, 1, 4]`:    {"json.nums == [3, 1, 4] is false", "json.nums = [3,1,2]", "@ json.nums[2] differs", "- 4", "+ 2"},
		`json.nums == [] || false`:          {"json.nums == [] || false is false", "json.nums = [3,1,2]"},
		`json.text + '\n' == '1\n' + '2\n'`: {`json.text + '\n' == '1\n' + '2\n' is false`, `json.text + '\n' = "1\n"`, `json.text = "1"`, `'1\n' + '2\n' = "1\n2\n"`, "@@ -1,2 +1 @@", " 1", "-2"},
	} {
		e, err := new(Compiler).Expr(source)
		if err != nil {
			t.Fatal(source, err)
		}
		m := e.Check(environment(parsed(t, reply)))
		got := []string{m.Message}
		for _, operand := range m.Operands {
			got = append(got, operand.Source+" = "+operand.Value)
		}
		if m.Diff != "" {
			got = append(got, strings.Split(m.Diff, "\n")...)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestConceal(t *testing.T) {
	env := mapMembers{"token": "Bearer s3cret", "name": "Ann"}
	for source, want := range map[string]string{
		`upper(token) == name`:                      `"***" "Bearer s3cret" "Ann"`,
		`let t = token[7:10]; len(t) == 0`:          `"***" "Bearer s3cret" 3 "***"`,
		`split(token, ' ') == ['a', 'b']`:           `"***" "Bearer s3cret"`,
		`all(split(token, 'r'), # startsWith name)`: `"***" "Bearer s3cret" 0 "***" "Ann"`,
		`upper(name) == 'x'`:                        `"ANN" "Ann"`,
		`token + '!' == 'x'`:                        `"Bearer s3cret!" "Bearer s3cret"`,
	} {
		e, _ := new(Compiler).Expr(source)
		m := e.Check(env)
		m.Conceal(func(o Operand) bool { return strings.Contains(o.Value, "Bearer s3cret") }, `"***"`)
		var got []string
		for _, operand := range m.Operands {
			got = append(got, operand.Value)
		}
		if strings.Join(got, " ") != want || m.Diff != "" {
			t.Errorf("%s: %s, %q", source, got, m.Diff)
		}
	}
}

func TestValue(t *testing.T) {
	sources, words := table(`
		json.price → 19.99
		1.10 → 1.10
		{b: json.max, a: [status]} → {"b":18446744073709551615,"a":[200]}
		date(json.at) → "2024-03-01T10:20:30Z"
		duration('90s') → "1m30s"
		json?.typo → null
		findIndex(json.nums, # == 2) → 2
		call → the host reports no output
		json.user.x → json.user has no key "x"
	`)
	for _, source := range sources {
		e, _ := new(Compiler).Expr(source)
		v, m := e.Value(environment(parsed(t, reply)))
		if m == nil && (JSON(v) != words[source] || TypeName(v) != TypeName(Detach(v))) || m != nil && m.Message != words[source] {
			t.Errorf("%s: got %#v, %+v", source, v, m)
		}
	}
}

func TestRateNeedsItsFunction(t *testing.T) {
	e, _ := new(Compiler).Expr("try(rate('a'), 1) == 1")
	for _, env := range []Members{nil, mapMembers{"rate": 1}, mapMembers{"rate": Unavailable("no")}} {
		if m := e.Check(env); m == nil || m.Err == nil {
			t.Errorf("%v: %+v", env, m)
		}
	}
}

func TestOneCompilerServesManyGoroutines(t *testing.T) {
	var compiler Compiler
	var group sync.WaitGroup
	env := withJSON(parsed(t, wideObject(200)))
	compiled := make([]*Expr, 8)
	for i := range compiled {
		group.Go(func() {
			compiled[i], _ = compiler.Expr(`json.key150 == 150 && sort([2, 1]) == jsonpath(json, '$[?@ > 0 && @ < 3]')`)
			if m := compiled[i].Check(env); m != nil {
				t.Errorf("%+v", m)
			}
		})
	}
	group.Wait()
	if compiled[0] != compiled[7] {
		t.Error("one source was compiled twice")
	}
}
