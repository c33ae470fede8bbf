package runtime_test

import (
	"context"
	"flag"
	"fmt"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"skilltest/dsl"
	"skilltest/runtime"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

// probe is an action that notes when each case starts and ends, on one clock.
type probe struct {
	mu            sync.Mutex
	clock         int
	spans         map[string][2]int
	running, most int
}

func (*probe) Schema() *dsl.ActionSchema {
	return &dsl.ActionSchema{Schema: dsl.Schema{Name: "probe", Attrs: []dsl.Attr{
		{Name: "fails", Type: dsl.Bool}, {Name: "yields", Type: dsl.Int}, {Name: "reads", Type: dsl.Any},
	}}}
}

func (p *probe) mark(name string, edge, change int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	span := p.spans[name]
	p.clock, p.running = p.clock+1, p.running+change
	span[edge], p.most = p.clock, max(p.most, p.running)
	p.spans[name] = span
}

func (p *probe) Run(_ context.Context, call *runtime.Call) (*runtime.Outcome, error) {
	p.mark(call.Name, 0, 1)
	defer p.mark(call.Name, 1, -1)
	for range call.Args.Int("yields") {
		goruntime.Gosched()
	}
	if call.Args.Bool("fails") {
		return &runtime.Outcome{NoAnswer: "as told"}, nil
	}
	return &runtime.Outcome{}, nil
}

// model is a random spec, and what its text promises.
type model struct {
	text     strings.Builder
	cases    []modelCase
	after    [][2]string // the second ends before the first starts
	blocking [][2]string // the first runs only if the second passed
	holders  map[string][][]string
}

type modelCase struct {
	name            string
	plain, teardown bool // plain: its failure blocks
}

func drawLocks(t *rapid.T) []string {
	if !rapid.Bool().Draw(t, "locked") {
		return nil
	}
	return rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a", "b", "c"}), 1, 3, rapid.ID).Draw(t, "locks")
}

func quoteList(names []string) string {
	return strings.ReplaceAll(fmt.Sprintf("%q", names), `" "`, `", "`)
}

func (m *model) drawCase(t *rapid.T, prefix string) modelCase {
	label := fmt.Sprintf("c%d", len(m.cases))
	kind := rapid.SampledFrom([]string{"", "", "", "", "optional", "always", "abort_on_failure"}).Draw(t, "kind")
	if prefix == "" && kind == "abort_on_failure" {
		kind = ""
	}
	made := modelCase{prefix + label, kind != "optional", kind == "always"}
	var needs, reads []string
	for _, earlier := range m.cases {
		how := rapid.IntRange(0, 11).Draw(t, "edge")
		if how > 2 || earlier.teardown {
			continue
		}
		m.after = append(m.after, [2]string{made.name, earlier.name})
		saved := "saved." + earlier.name[strings.Index(earlier.name, "/")+1:]
		switch how {
		case 0:
			needs = append(needs, earlier.name)
		case 1:
			reads = append(reads, saved)
		case 2:
			reads = append(reads, "try("+saved+", 0)")
		}
		if !made.teardown && (how == 1 || how == 0 && earlier.plain) {
			m.blocking = append(m.blocking, [2]string{made.name, earlier.name})
		}
	}
	locks := drawLocks(t)
	for _, lock := range locks {
		m.holders[lock] = append(m.holders[lock], []string{made.name})
	}
	fmt.Fprintf(&m.text, "case %q {\ndepends_on = %s\nlock = %s\nsave_as = { %s = \"1\" }\n", label, quoteList(needs), quoteList(locks), label)
	if kind != "" {
		fmt.Fprintf(&m.text, "%s = true\n", kind)
	}
	fmt.Fprintf(&m.text, "probe {\nfails = %v\nyields = %d\nreads = [%s]\n}\n}\n",
		rapid.IntRange(0, 4).Draw(t, "fails") == 0, rapid.IntRange(0, 20).Draw(t, "yields"), strings.Join(reads, ", "))
	m.cases = append(m.cases, made)
	return made
}

// orderTeardown promises that a container's teardown follows its other cases.
func (m *model) orderTeardown(members []modelCase, isOwn func(modelCase) bool) {
	for _, last := range members {
		for _, other := range members {
			if last.teardown && isOwn(last) && (!other.teardown || !isOwn(other)) {
				m.after = append(m.after, [2]string{last.name, other.name})
			}
		}
	}
}

func (m *model) drawSuite(t *rapid.T, label string) {
	sequential, locks := rapid.Bool().Draw(t, "sequential"), drawLocks(t)
	fmt.Fprintf(&m.text, "suite %q {\nsequential = %v\nlock = %s\n", label, sequential, quoteList(locks))
	var members []modelCase
	var names []string
	for range rapid.IntRange(1, 4).Draw(t, "size") {
		made := m.drawCase(t, label+"/")
		for _, earlier := range members {
			if sequential && made.teardown == earlier.teardown {
				m.after = append(m.after, [2]string{made.name, earlier.name})
			}
		}
		members, names = append(members, made), append(names, made.name)
	}
	m.text.WriteString("}\n")
	m.orderTeardown(members, func(modelCase) bool { return true })
	for _, lock := range locks {
		m.holders[lock] = append(m.holders[lock], names)
	}
}

func drawModel(t *rapid.T) *model {
	m := &model{holders: map[string][][]string{}}
	for i := range rapid.IntRange(1, 8).Draw(t, "members") {
		if rapid.Bool().Draw(t, "suite") {
			m.drawSuite(t, fmt.Sprintf("s%d", i))
		} else {
			m.drawCase(t, "")
		}
	}
	m.orderTeardown(m.cases, func(c modelCase) bool { return !strings.Contains(c.name, "/") })
	return m
}

func (m *model) check(t *rapid.T, p *probe, statuses map[string]result.Status) {
	for _, pair := range m.after {
		if later, earlier := p.spans[pair[0]], p.spans[pair[1]]; later[0] != 0 && later[0] < earlier[1] {
			t.Fatalf("%s started before %s ended", pair[0], pair[1])
		}
	}
	for _, pair := range m.blocking {
		if p.spans[pair[0]][0] != 0 && statuses[pair[1]] == result.Fail {
			t.Fatalf("%s ran though %s failed", pair[0], pair[1])
		}
	}
	for lock, holders := range m.holders {
		for i, first := range holders {
			for _, second := range holders[:i] {
				a, b := p.extent(first), p.extent(second)
				if !slices.Contains(first, second[0]) && a[0] < b[1] && b[0] < a[1] {
					t.Fatalf("%v and %v held %s together", first, second, lock)
				}
			}
		}
	}
}

func (p *probe) extent(names []string) (whole [2]int) {
	for _, name := range names {
		if span, ran := p.spans[name]; ran {
			if whole[0] == 0 || span[0] < whole[0] {
				whole[0] = span[0]
			}
			whole[1] = max(whole[1], span[1])
		}
	}
	return whole
}

func seed(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
}

func compile(t *rapid.T, dir, text string) *plan.Plan {
	found, _ := dsl.Discover([]string{dir}, nil)
	grammar := dsl.NewGrammar([]*dsl.ActionSchema{new(probe).Schema()}, nil)
	compiled, faults := plan.Build(dsl.Load(found, []dsl.Source{{Path: dir + "/t.hcl", Text: text}}, dsl.Options{Grammar: grammar}), nil)
	if len(faults) > 0 {
		t.Fatalf("%v in\n%s", faults, text)
	}
	return compiled
}

func runProbed(subset *plan.Subset, parallel int) (p *probe, statuses map[string]result.Status, lines []string) {
	p, statuses = &probe{spans: map[string][2]int{}}, map[string]result.Status{}
	options := runtime.Options{Actions: []runtime.Action{p}, Masker: &secret.Masker{}, Parallel: parallel}
	for _, c := range runtime.Run(context.Background(), subset, options).Cases {
		statuses[c.Name] = c.Status
		lines = append(lines, fmt.Sprint(c.Name, c.Status, c.CountsAs, c.Reason))
	}
	return p, statuses, lines
}

// A deadlock shows as the test's time-out.
func TestRandomGraphsKeepOrderAndLocksAtAnyParallelism(t *testing.T) {
	seed(t)
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		subset, _ := compile(t, dir, m.text.String()).Select(plan.Selection{})
		var first []string
		for _, parallel := range []int{1, 2, 5, 64} {
			p, statuses, lines := runProbed(subset, parallel)
			if m.check(t, p, statuses); p.most > parallel || len(lines) != len(m.cases) {
				t.Fatalf("%d of %d cases ended, with %d at once at --parallel %d", len(lines), len(m.cases), p.most, parallel)
			}
			if first == nil {
				first = lines
			}
			if diff := cmp.Diff(first, lines); diff != "" {
				t.Fatalf("the result differs at --parallel %d:\n%s", parallel, diff)
			}
		}
	})
}

func TestShardsCoverEveryCaseAndAgreeWithOneRun(t *testing.T) {
	seed(t)
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		compiled := compile(t, dir, m.text.String())
		whole, _ := compiled.Select(plan.Selection{})
		_, want, _ := runProbed(whole, 4)
		got, total := map[string]result.Status{}, rapid.IntRange(1, 5).Draw(t, "shards")
		for index := 1; index <= total; index++ {
			shard, _ := compiled.Select(plan.Selection{Shard: index, Shards: total})
			p, statuses, _ := runProbed(shard, 4)
			m.check(t, p, statuses)
			for name, status := range statuses {
				if got[name] = status; status != want[name] {
					t.Fatalf("%s is %s in shard %d, and %s in one run of\n%s", name, status, index, want[name], &m.text)
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}
