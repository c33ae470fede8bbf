package host

import (
	"fmt"

	"skilltest/runtime/proc"
)

const hookStopReason = "skilltest: the skill has loaded"

// stopHook makes the program end by itself once the skill in Job.StopAt has loaded.
// A signal would race its next request, and would lose its report of the cost.
// Claude Code and Gemini CLI take hooks in the same form.
func (s *session) stopHook(tool, argument string) []object {
	patterns := ""
	if target := s.installed(s.job.StopAt); target != nil {
		for _, name := range []string{target.Name, target.Folder} {
			patterns += " -e " + proc.Quote(fmt.Sprintf("%q:%s", argument, encode(name)))
		}
	}
	stop := proc.Quote(encode(object{"continue": false, "stopReason": hookStopReason}))
	script := fmt.Sprintf("if grep -F%s >/dev/null; then echo %s; fi", patterns, stop)
	return []object{{"matcher": tool, "hooks": []object{{"type": "command", "command": script}}}}
}
