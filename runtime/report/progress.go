package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"skilltest/runtime/result"
)

const (
	barCells     = 20
	runningShown = 5
	spinner      = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
)

// progress is the live display under the lines that stay.
type progress struct {
	began   time.Time
	total   int
	done    int
	counts  result.Counts
	running map[string][]time.Time // several files may have a case of one name
	drawn   bool
}

func (l *progress) start(name string) {
	l.running[name] = append(l.running[name], time.Now())
}

func (l *progress) finish(name string, status result.Status) {
	l.done++
	l.counts.Add(status)
	if starts := l.running[name]; len(starts) > 1 {
		l.running[name] = starts[1:]
	} else {
		delete(l.running, name)
	}
}

// erase returns the codes that take the display off the screen.
func (l *progress) erase() string {
	codes := when(l.drawn, "\r\x1b[J")
	l.drawn = false
	return codes
}

// draw writes the display and leaves the cursor at its start, so that erase
// never takes what others have printed since. No line may wrap, or the way back is miscounted.
func (l *progress) draw(p *page, rows int) {
	elapsed := time.Since(l.began)
	frames := []rune(spinner)
	color := green
	if l.counts.Fail+l.counts.Error > 0 {
		color = red
	}
	filled := min(barCells*l.done/max(l.total, 1), barCells)
	p.fitted(span{cyan, string(frames[int(elapsed/frameTime)%len(frames)]) + " "},
		span{color, strings.Repeat("━", filled)}, span{dim, strings.Repeat("─", barCells-filled)},
		span{bold, " " + number(l.done) + "/" + number(l.total) + "  "},
		plain(joinPresent(" · ", counts(l.counts), clock(elapsed))))

	names := slices.SortedFunc(maps.Keys(l.running), func(a, b string) int {
		return cmp.Or(l.running[a][0].Compare(l.running[b][0]), cmp.Compare(a, b))
	})
	shown := min(len(names), runningShown, max(rows-3, 0))
	for _, name := range names[:shown] {
		p.fitted(span{dim, "  " + clock(time.Since(l.running[name][0])) + "  "}, plain(name))
	}
	if len(names) > shown && shown > 0 {
		p.fitted(span{dim, "  and " + number(len(names)-shown) + " more"})
	}
	_, _ = p.out.WriteString("\x1b[" + strconv.Itoa(p.written) + "A")
	l.drawn = true
}

func clock(elapsed time.Duration) string { return elapsed.Truncate(time.Second).String() }

// fitted writes as much of a line as fits on one row.
func (p *page) fitted(spans ...span) {
	room := p.columns - 1
	for i := range spans {
		spans[i].text = when(room > 0, shorten(disarm(cellText(spans[i].text)), room))
		room -= width(spans[i].text)
	}
	p.line(0, spans...)
}
