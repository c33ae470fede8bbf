package matchers

import (
	"reflect"
	"strings"
	"testing"
)

func TestExplanations(t *testing.T) {
	for source, want := range map[string][]string{
		`status == 201`:               {"status == 201 is false", "status = 200"},
		`json.f`:                      {"json.f is false"},
		`true && json.f`:              {"json.f is false"},
		`true and json.f`:             {"json.f is false"},
		`none(json.nums, # == 1)`:     {"none(json.nums, # == 1) is false", "json.nums = [3,1,2]", "#index = 1", "# = 1"},
		`all(json.words, #index < 1)`: {"all(json.words, #index < 1) is false", `json.words = ["b","a"]`, "#index = 1"},
		`tools[5] == 1`:               {"tools has no index 5: it has 2 items", `tools = ["shell","read"]`},
		`json.nums == [3, 1, 2] && [[1]] == [json.nums[:1]]`: {"[[1]] == [json.nums[:1]] is false", "json.nums = [3,1,2]", "json.nums[:1] = [3]",
			"@ [json.nums[:1]][0][0] differs", "- 1", "+ 3"},
		`json.one`: {"the expression gives a number, not a boolean", "json.one = 1"},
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

func TestOperandsAreFew(t *testing.T) {
	e, _ := new(Compiler).Expr("status" + strings.Repeat(" + 1", 30) + " == 0")
	if m := e.Check(environment(nil)); len(m.Operands) != maxOperands {
		t.Errorf("%d operands", len(m.Operands))
	}
	e, _ = new(Compiler).Expr(strings.Repeat("upper(", 20) + "text" + strings.Repeat(")", 20) + " == ''")
	if m := e.Check(environment(nil)); lastOf(m.Operands).Source != "text" {
		t.Error("the origin of altered text is left out, so Conceal cannot see it")
	}
	e, _ = new(Compiler).Expr("lower(tools) == ''")
	if m := e.Check(environment(nil)); m.Hint != "" {
		t.Errorf("the hint about contains is given for lower: %s", m.Hint)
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
		`merge({a: upper(token)}, {}) == {}`:        `"***" "***" "Bearer s3cret"`,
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

func TestNullGetsNoHintToConvert(t *testing.T) {
	checkEach(t, lines("json.n < 1 \n 1 < json.n \n json.n + 1 == 2"), func(source string, m *Mismatch) {
		if m == nil || m.Hint != "" {
			t.Errorf("%s: %+v", source, m)
		}
	})
}
