package report

import (
	"io"
	"os"

	"golang.org/x/term"
)

// console is what the place that a Terminal writes to can do.
type console struct {
	file  *os.File // set where the cursor can be moved
	color bool
}

// detectConsole follows no-color.org and force-color.org. FORCE_COLOR=0 turns colour off, as it does for Node.
func detectConsole(w io.Writer) console {
	var found console
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file) {
		found = console{file: file, color: true}
	}
	if force := os.Getenv("FORCE_COLOR"); force != "" {
		found.color = force != "0" && force != "false"
	}
	if os.Getenv("NO_COLOR") != "" {
		found.color = false
	}
	return found
}

// size is asked anew each time, since windows get resized.
func (c console) size() (columns, rows int) {
	if c.file != nil {
		if columns, rows, err := term.GetSize(int(c.file.Fd())); err == nil && columns > 0 {
			return columns, rows
		}
	}
	return defaultColumns, 24
}
