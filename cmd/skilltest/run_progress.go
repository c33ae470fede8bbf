package main

import (
	"skilltest/runtime/report"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

// maskedProgress shows a run as it goes. It passes on no text but names, which
// it masks: the rest waits until the run has seen every secret.
type maskedProgress struct {
	terminal *report.Terminal
	masker   *secret.Masker
}

func (p maskedProgress) Started(name string)     { p.terminal.Started(p.masker.Mask(name)) }
func (p maskedProgress) Finished(c *result.Case) { p.terminal.Finished(p.outline(c)) }
func (p maskedProgress) Ordered(c *result.Case)  { p.terminal.Ordered(p.outline(c)) }

func (p maskedProgress) outline(c *result.Case) *result.Case {
	shown := *c
	shown.Reason, shown.Failures, shown.Detail = "", nil, nil
	if shown.Name = p.masker.Mask(c.Name); shown.Name != c.Name {
		shown.ID, shown.Suite = p.masker.Mask(c.ID), p.masker.Mask(c.Suite)
	}
	return &shown
}
