package matchers

import "fmt"

// Subset checks that got has everything in want. Objects match as subsets at every depth; lists
// match by position and length. root names got in messages.
func Subset(root string, want, got any) *Mismatch {
	d := differ{findings: findings{root: root}}
	d.compare(want, got)
	return d.mismatch()
}

// Same checks that got is the same value as want.
func Same(root string, want, got any) *Mismatch {
	d := differ{findings: findings{root: root}, exact: true}
	d.compare(want, got)
	return d.mismatch()
}

type differ struct {
	findings
	exact bool
}

func (d *differ) compare(want, got any) {
	want, got = canonical(want), canonical(got)
	if d.unreadable(want) || d.unreadable(got) {
		return
	}
	switch wanted, actual := kindOf(want), kindOf(got); {
	case wanted != actual:
		d.differs(fmt.Sprintf("is %s, expected %s", actual.withArticle(), wanted.withArticle()), want, got)
	case wanted == objectKind:
		d.compareObjects(open(want).(*Object), got.(Members))
	case wanted == listKind:
		d.compareLists(open(want).([]any), open(got).([]any))
	case !Equal(want, got):
		d.differs("differs", want, got)
	}
}

func (d *differ) differs(problem string, want, got any) {
	d.add(func() finding { return finding{problem: problem, lines: []string{d.line("-", want), d.line("+", got)}} })
}

func (d *differ) compareObjects(want *Object, got Members) {
	for key, wanted := range want.All {
		d.enterKey(key)
		if actual, ok := got.Get(key); ok {
			d.compare(wanted, actual)
		} else {
			d.add(func() finding {
				return finding{problem: "is missing", hint: Suggest(key, got.Keys()), lines: []string{d.line("-", wanted)}}
			})
		}
		d.leave()
	}
	if !d.exact {
		return
	}
	for _, key := range got.Keys() {
		if _, expected := want.Get(key); !expected {
			d.enterKey(key)
			actual, _ := got.Get(key)
			d.add(func() finding { return finding{problem: "is not expected", lines: []string{d.line("+", actual)}} })
			d.leave()
		}
	}
}

func (d *differ) compareLists(want, got []any) {
	common := min(len(want), len(got))
	if len(want) != len(got) {
		d.add(func() finding {
			return finding{
				problem: fmt.Sprintf("has %s, expected %d", plural(len(got), "item"), len(want)),
				lines:   []string{d.line("-", want), d.line("+", got)},
			}
		})
	}
	for i := range common {
		d.enterIndex(i)
		d.compare(want[i], got[i])
		d.leave()
	}
}
