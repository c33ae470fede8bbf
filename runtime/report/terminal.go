package report

import (
	"bufio"
	"io"
	"sync"
	"time"

	"skilltest/runtime/result"
)

// frameTime is how long output waits in the buffer, and how often the live display is redrawn.
const frameTime = 100 * time.Millisecond

// TerminalOptions chooses how much a Terminal says.
type TerminalOptions struct {
	Verbose bool // every case, and nothing shortened
	Quiet   bool // only what went wrong, and the verdict
}

// Terminal writes a run for people: live on a terminal, as plain lines in a
// pipe. Its methods may be called concurrently. Write errors are ignored, so
// that a reader who leaves does not stop the run.
type Terminal struct {
	console console
	quiet   bool

	mu       sync.Mutex
	out      *bufio.Writer
	page     page
	listing  listing
	listed   bool            // Ordered has named the cases
	noted    map[string]bool // notes already written
	progress *progress       // nil where there is no live display
	frame    *time.Timer     // set while a frame is due
}

// NewTerminal returns a Terminal that suits w and the environment.
func NewTerminal(w io.Writer, options TerminalOptions) *Terminal {
	t := &Terminal{console: detectConsole(w), quiet: options.Quiet, out: bufio.NewWriterSize(w, 32<<10), noted: map[string]bool{}}
	columns, _ := t.console.size()
	t.page = page{out: t.out, color: t.console.color, columns: columns, verbose: options.Verbose}
	return t
}

// IsLive reports whether running cases are shown.
func (t *Terminal) IsLive() bool { return t.console.file != nil && !t.quiet }

// Begin starts a run of total cases. Document ends it.
func (t *Terminal) Begin(total int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stop()
	if t.IsLive() {
		t.progress = &progress{began: time.Now(), total: total, running: map[string][]time.Time{}}
		t.scheduleFrame()
	}
}

// Started shows a case as running.
func (t *Terminal) Started(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.progress != nil {
		t.progress.start(name)
	}
}

// Finished counts a case, in the order of completion.
func (t *Terminal) Finished(name string, status result.Status) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.progress != nil {
		t.progress.finish(name, status)
	}
}

// Ordered lists a case, in written order. It reads nothing that may hold a reply.
func (t *Terminal) Ordered(c *result.Case) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.listed = true
	if !t.quiet {
		t.eraseProgress()
		t.listing.add(&t.page, c)
		t.scheduleFrame()
	}
}

// Note says something at once. Document does not repeat it.
func (t *Terminal) Note(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.noted[text] = true
	t.eraseProgress()
	t.page.note(text)
	_ = t.out.Flush()
}

// Document ends a run with its failures and its summary. It also lists the
// cases, unless Ordered has.
func (t *Terminal) Document(doc *result.Document) {
	t.conclude(func(p *page) {
		if !t.listed && !t.quiet {
			for _, c := range doc.Cases {
				t.listing.add(p, c)
			}
		}
		t.listing.finish(p)
		p.document(doc, t.quiet, t.noted)
		t.listed = false
		clear(t.noted)
	})
}

// Diagnostics writes faults in specs, each with its line.
func (t *Terminal) Diagnostics(diags []result.Diagnostic) {
	t.conclude(func(p *page) { p.diagnostics(diags) })
}

// Comparison writes how a run differs from its baseline, and the verdicts that follow from it.
func (t *Terminal) Comparison(doc *result.Document) {
	t.conclude(func(p *page) {
		p.comparison(doc.Comparison)
		p.groups(doc.Groups, t.quiet)
		p.verdict(doc, doc.Notes)
	})
}

func (t *Terminal) conclude(draw func(*page)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stop()
	draw(&t.page)
	t.page.gap()
	_ = t.out.Flush()
}

func (t *Terminal) stop() {
	t.eraseProgress()
	t.progress = nil
}

func (t *Terminal) eraseProgress() {
	if t.progress != nil {
		_, _ = t.out.WriteString(t.progress.erase())
	}
}

func (t *Terminal) scheduleFrame() {
	if t.frame == nil {
		t.frame = time.AfterFunc(frameTime, t.drawFrame)
	}
}

func (t *Terminal) drawFrame() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.frame = nil
	if t.progress != nil {
		t.eraseProgress()
		columns, rows := t.console.size()
		t.page.columns = columns
		t.progress.draw(&page{out: t.out, color: t.console.color, columns: columns}, rows)
		t.scheduleFrame()
	}
	_ = t.out.Flush()
}
