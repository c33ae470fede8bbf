package proc

import "golang.org/x/sys/unix"

func runningProcesses() []entry {
	const zombie = 5 // SZOMB in sys/proc.h
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	var table []entry
	for _, p := range processes {
		if p.Proc.P_stat != zombie && p.Eproc.Pgid > 1 {
			table = append(table, entry{int(p.Proc.P_pid), int(p.Eproc.Ppid), int(p.Eproc.Pgid)})
		}
	}
	return table
}

// markedGroups finds nothing, as there is no /proc to show environments.
func markedGroups(string) map[int]bool { return map[int]bool{} }
