package proc

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
)

// eachProcess yields the id of each process, and the content of one of its files in /proc.
func eachProcess(file string, yield func(pid int, content []byte)) {
	folders, _ := os.ReadDir("/proc")
	for _, folder := range folders {
		if pid, err := strconv.Atoi(folder.Name()); err == nil {
			content, _ := os.ReadFile("/proc/" + folder.Name() + "/" + file)
			yield(pid, content)
		}
	}
}

// runningProcesses leaves out zombies, which stay for good in a container without an init.
func runningProcesses() (table []entry) {
	eachProcess("stat", func(pid int, stat []byte) {
		// After the name, which may hold anything: state, parent, group, and 18th the number of threads.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) < 18 || fields[0][0] == 'Z' && string(fields[17]) == "1" {
			return
		}
		parent, _ := strconv.Atoi(string(fields[1]))
		if group, _ := strconv.Atoi(string(fields[2])); group > 1 {
			table = append(table, entry{pid, parent, group})
		}
	})
	return table
}

// markedGroups finds the groups of the processes that inherited an entry of the environment.
func markedGroups(mark string) map[int]bool {
	groups := map[int]bool{}
	eachProcess("environ", func(pid int, environ []byte) {
		if !bytes.Contains(environ, []byte(mark+"\x00")) {
			return
		}
		if group, err := syscall.Getpgid(pid); err == nil && group > 1 && group != syscall.Getpgrp() {
			groups[group] = true
		}
	})
	return groups
}
