package matchers

import (
	"encoding/json"
	"errors"
	"math"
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
		"unsigned": uint64(math.MaxUint64),
		"bottom":   math.Inf(-1),
		"nested":   map[string]any{"a": map[string]any{"b": []string{"c"}}},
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
	null?.x == null && (null.x ?? 1) == 1 && status-count == 197 && round(1.5, 1000) == 1.5 && 2 ** 4000 > 0 && reduce(1..1000, [#acc], 0) != []
	{'99999999999999999999': 1} == {('9' + '9999999999999999999'): 1} && len('99999999999999999999') == 20 && 99999999999999999999 > 1.5
	rate('smoke') == 5 && call.name == 'shell' && saved.id == json.one && json.one - status == -199 && json.one-1 == 0
	call != null && broken != null && (1 < 2) == true && type(json.one) == type(status) && 1 in (json.n ?? [1])
	json.one- status == -199 && json.one -status == -199 && {'': 1, a: 2}.a == 2 && nested.a.b[0] == 'c'
	(first(json.empty).id ?? 1) == 1 && json.nums?.[1:] == [1, 2] && json.s[-2:] == 'ld' && json.s[:-9] == 'hé' && json.s[3:1] == ''
	0.1234567890123456789 + 1 == 1.1234567890123456789 && 1e-400 / 3 > 3.3e-401 && 1e999 + 1 > 1e999 && 1e-1000 * 10 == 1e-999
	take(json.nums, 1e17) == json.nums && string(0 ** 0.5) == '0' && keys(groupBy(json.nums, # > 1)) == ['true', 'false']
	reduce(json.nums, all([1], true) ? #acc + # : 0) == 6 && sortBy(1..40, # % 2) == concat(map(1..20, 2 * #), map(1..20, 2 * # - 1))
	len(uniq([[1, [2]], [[1, 2]]])) == 2 && date('2024-03-01T10:20:30', '2006-02-01T15:04:05').Month() == 1
	0x1F + 99999999999999999999 == 100000000000000000030
	date(json.at) - duration('1h') == date('2024-03-01T09:20:30Z') && 0 ** 0 == 1 && 1e20 / 3 == 33333333333333333333.33333333333333333
	groupBy(json.nums, # > 1) == {'true': [3, 2], 'false': [1]} && json.nums[:0] == [] && json.nums[:-9] == []
	unsigned == json.max && reduce(1..1000, ({a: #acc}), 0) != {}
	date('11:20:30 2024-03-01', '15:04:05 2006-01-02', 'CET') == date(json.at) && date('10:20:30 2024-03-01', '15:04:05 2006-01-02', 'Europe/Lisbon') == date(json.at)
	date('2024-03-01 10:20:30 +0000', '2006-01-02 15:04:05 -0700', 'CET') == date(json.at)
	date('2024-03-01T10:20:30+00:00') == date(json.at) && date('Fri, 01 Mar 2024 10:20:30 UTC') == date(json.at)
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
		{name: 'Ann'} == json.user
		json.o == json.user
		{a: null} == {b: null}
		[3, 1] == json.nums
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
