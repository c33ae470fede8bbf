package starter

import (
	"bytes"
	"fmt"
	"slices"

	"skilltest/runtime/report"
)

type jsonCase struct {
	ID     string   `json:"id"`
	Query  string   `json:"query"`
	Note   string   `json:"note"`
	Expect struct{} `json:"expect"`
}

// Cases returns the draft as a cases.json. In that format a case that expects nothing is pending.
func (d *Draft) Cases() ([]byte, error) {
	var cases []jsonCase
	add := func(kind, note string, queries ...string) {
		for i, query := range queries {
			cases = append(cases, jsonCase{ID: fmt.Sprintf("%s-%d", kind, i+1), Query: query, Note: note})
		}
	}
	add("trigger", "Put this in a user's words, then expect trigger: true.", slices.Concat(d.phrases, d.situations)...)
	add("near-miss", "Write a request that is for something else, then expect trigger: false.", sampleNearMiss)
	add("task", "Write a real task, then expect trigger, contains and tools.", d.task())

	var text bytes.Buffer
	err := report.WriteValue(&text, map[string]any{"cases": cases})
	return text.Bytes(), err
}
