package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

const noFigure = "failed"

func printTable(w io.Writer, heads []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(w, "\n| %s |\n|%s\n", strings.Join(heads, " | "), strings.Repeat("---|", len(heads)))
	for _, row := range rows {
		fmt.Fprintf(w, "| %s |\n", strings.Join(row, " | "))
	}
}

func formatTime(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= 100*time.Millisecond:
		return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func (j *job) time() string {
	if j.err != nil {
		return noFigure
	}
	return formatTime(j.median().elapsed)
}

func (j *job) spread() string {
	if j.err != nil || len(j.samples) < 2 {
		return ""
	}
	byTime := func(a, b sample) int { return cmp.Compare(a.elapsed, b.elapsed) }
	return formatTime(slices.MinFunc(j.samples, byTime).elapsed) + " to " + formatTime(slices.MaxFunc(j.samples, byTime).elapsed)
}

// times gives the job's time as a multiple of another's.
func (j *job) times(other *job) string {
	if j.err != nil || other.err != nil {
		return ""
	}
	return fmt.Sprintf("%.2f", float64(j.median().elapsed)/float64(other.median().elapsed))
}

func (j *job) memory() string {
	if j.err != nil || j.median().peak == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MiB", float64(j.median().peak)/(1<<20))
}

func hardware() string {
	parts := []string{fmt.Sprintf("%d cores", runtime.NumCPU())}
	if model := cmp.Or(procField("/proc/cpuinfo", "model name"), firstLine("sysctl", "-n", "machdep.cpu.brand_string")); model != "" {
		parts[0] += " of " + model
	}
	var kibibytes float64
	if _, err := fmt.Sscan(procField("/proc/meminfo", "MemTotal"), &kibibytes); err == nil {
		parts = append(parts, fmt.Sprintf("%.0f GiB", kibibytes/(1<<20)))
	}
	return strings.Join(append(parts, runtime.GOOS+"/"+runtime.GOARCH, runtime.Version()), ", ")
}

func procField(file, name string) string {
	data, _ := os.ReadFile(file) // only Linux has it
	for line := range strings.Lines(string(data)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func firstLine(argv ...string) string {
	output, _ := exec.Command(argv[0], argv[1:]...).Output() // a program that is missing has nothing to say
	line, _, _ := strings.Cut(string(output), "\n")
	return strings.TrimSpace(line)
}
