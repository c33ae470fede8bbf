package proc

import (
	"bytes"
	"os"
	"strconv"
)

// runningProcesses leaves out zombies, which stay for good in a container without an init.
func runningProcesses() []entry {
	folders, _ := os.ReadDir("/proc")
	var table []entry
	for _, folder := range folders {
		pid, err := strconv.Atoi(folder.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + folder.Name() + "/stat")
		// After the name, which may hold anything: state, parent, group, and 18th the number of threads.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) < 18 || fields[0][0] == 'Z' && string(fields[17]) == "1" {
			continue
		}
		parent, _ := strconv.Atoi(string(fields[1]))
		if group, _ := strconv.Atoi(string(fields[2])); group > 1 {
			table = append(table, entry{pid, parent, group})
		}
	}
	return table
}
