package report

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to obey ANSI codes, which it does not do unasked.
func enableEscapes(file *os.File) bool {
	handle := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
