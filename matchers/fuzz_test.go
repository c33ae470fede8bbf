package matchers

import (
	"errors"
	"strings"
	"testing"

	"github.com/expr-lang/expr/file"
	"pgregory.net/rapid"
)

// FuzzSource holds for any expression or path: it is refused with a position inside it, or it
// gives the same verdict on a lazy and a decoded reply, and never crashes the VM.
func FuzzSource(f *testing.F) {
	sources, _ := table(traps)
	for _, source := range append(sources, lines(truths)...) {
		for part := range strings.SplitSeq(source, " && ") {
			f.Add(part)
		}
	}
	f.Add(`$..items[?@.id > 1 && !match(@.kind, 'a.') || count($.nums[::-1]) == length(@), 'a', -1].*`)
	lazy, decoded := environment(parsed(f, reply)), environment(Detach(parsed(f, reply)))
	f.Fuzz(func(t *testing.T, source string) {
		e, err := new(Compiler).Source(source)
		if err != nil {
			if refusal, ok := errors.AsType[*SyntaxError](err); !ok || refusal.Offset > len(source) || strings.Contains(refusal.Message, "runtime error") {
				t.Fatalf("%#v", err)
			}
			return
		}
		a, b := e.Check(lazy), e.Check(decoded)
		if (a == nil) != (b == nil) && !strings.Contains(source, "now") {
			t.Fatalf("lazy %+v, decoded %+v", a, b)
		}
		if a != nil && errors.As(a.Err, new(*file.Error)) {
			t.Fatal(a.Err)
		}
	})
}

func expressions(depth int) *rapid.Generator[string] {
	leaves := rapid.SampledFrom(strings.Fields(`json json.n json.t json.one json.s json.nums json.items json.user json.empty json.typo body text
		0 1 -1 1.5 'a' 'id' '$..id' true false null [] {} now() cost_usd`))
	if depth == 0 {
		return leaves
	}
	forms := strings.Split(`A  !A  -A  A.id  A?.id  A[A]  A?.[A]  A[A:]  [A, A]  {k: A}  A ? A : A  A ?? A  try(A, A)  A == A  A != A  A && A  A || A  A < A  `+
		`A in A  A not in A  A + A  A / A  A..A  A contains A  A not matches A  let json = A; A  len(A)  first(A)  keys(A)  uniq(A)  max(A)  string(A)  `+
		`jsonpath(A, A)  get(A, A)  all(A, # == A)  any(A, A)  map(A, #index + A)  find(A, .id == A)  reduce(A, [#acc, A])  sortBy(A, A)  sum(A)  A | count()`, "  ")
	inner := expressions(depth - 1)
	return rapid.Custom(func(r *rapid.T) string {
		parts := strings.Split(rapid.SampledFrom(forms).Draw(r, "form"), "A")
		for i := range parts[1:] {
			parts[i] += "(" + inner.Draw(r, "operand") + ")"
		}
		return strings.Join(parts, "")
	})
}

// Of a check and its negation one passes if it has an answer, and neither if it has none.
func TestNegationNeverHidesAFailure(t *testing.T) {
	lazy, decoded := environment(parsed(t, reply)), environment(Detach(parsed(t, reply)))
	sources := rapid.OneOf(expressions(1), expressions(2), expressions(3))
	rapid.Check(t, func(r *rapid.T) {
		source := sources.Draw(r, "source")
		e, err := new(Compiler).Expr(source)
		negated, negatedErr := new(Compiler).Expr("!(" + source + ")")
		if err != nil || negatedErr != nil {
			return
		}
		v, failure := e.Value(lazy)
		m, opposite := e.Check(decoded), negated.Check(lazy)
		if failure != nil && errors.As(failure.Err, new(*file.Error)) {
			r.Fatal(failure.Err)
		}
		if strings.Count(source, "now") < 2 && ((m == nil) != (v == true) || (opposite == nil) != (v == false)) {
			r.Fatalf("value %v, %+v; check %+v; negated %+v", v, failure, m, opposite)
		}
	})
}

func FuzzSchema(f *testing.F) {
	f.Add(`{"type":"object","required":["a"],"properties":{"items":{"items":{"$ref":"#/$defs/a"},"uniqueItems":true,"contains":{"const":1}}},"$defs":{"a":{"$anchor":"x","anyOf":[{"enum":[1]},{"not":{"$ref":"#/properties"}}]}}}`)
	f.Add(`{"$id":"a:b","if":{"minProperties":1},"then":{"patternProperties":{"^s":{"format":"email","pattern":"a"}},"additionalProperties":{"multipleOf":2,"minimum":1}},"unevaluatedProperties":false,"dependencies":{"s":["x"]}}`)
	document, dir := parsed(f, reply), f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		source, err := ParseJSON(text)
		if err != nil || TypeName(source) != "object" || strings.Count(text, `ef"`) != strings.Count(text, `ef":"#`) {
			return // no files
		}
		if schema, err := new(Compiler).Schema(source, dir); err == nil && messageOf(schema.Check("", document)) != messageOf(schema.Check("", Detach(document))) {
			t.Fatal("a lazy and a decoded reply are judged differently")
		}
	})
}

// Every function and operator meets every pair of types. None may crash, and null is refused by
// all but those that are meant to take it.
func TestEveryOperationOnEveryType(t *testing.T) {
	operands := strings.Fields("json.n json.t json.one json.price json.huge json.s json.blank json.empty json.holes json.words json.o json.user headers now() duration('1s')")
	forms := []string{"-A", "!A", "A[B]", "A[B:]", "A?B:B", "reduce(A,#acc+#,B)", "sortBy(A,B)"}
	for operator := range strings.FieldsSeq("< <= + - * / % ** .. in contains matches startsWith endsWith && ||") {
		forms = append(forms, "A "+operator+" B")
	}
	for _, name := range loopNames() {
		forms = append(forms, name+"(A,#)")
	}
	for name, f := range functions() {
		for _, args := range []string{"", "A", "A,B", "A,B,B"} {
			if name[0] == '.' && args != "" && f.takes(len(args)/2+1) {
				forms = append(forms, "A"+name+"("+args[min(2, len(args)):]+")")
			} else if name[0] != '.' && f.takes((len(args)+1)/2) {
				forms = append(forms, name+"("+args+")")
			}
		}
	}
	takesNull := " A in B type(A) toJSON(A) now() "
	env := mapMembers{"rate": Func(func(...any) (any, error) { return 1, nil })}
	values := make([]any, len(operands))
	for i, operand := range operands {
		e, _ := new(Compiler).Expr(operand)
		values[i], _ = newRun(e, environment(parsed(t, reply))).result()
	}
	for _, form := range forms {
		e, err := new(Compiler).Expr(form)
		if err != nil {
			t.Fatal(form, err)
		}
		for i, a := range values {
			for j, b := range values {
				env["A"], env["B"] = a, b
				_, err := newRun(e, env).result()
				if errors.As(err, new(*file.Error)) || errors.Is(err, errWrongType) || err == nil && a == nil && !strings.Contains(takesNull, " "+form+" ") {
					t.Errorf("%s with %s and %s: %v", form, operands[i], operands[j], err)
				}
			}
		}
	}
}
