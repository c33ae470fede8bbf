package main

import (
	"skilltest/runtime/report"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

// maskedProgress shows a run as it goes. It passes on no text but names, which
// it masks: the rest waits until the run has seen every secret.
type maskedProgress struct {
	terminal      *report.Terminal
	masker        *secret.Masker
	live, verbose bool // without these no name is shown
}

func (p maskedProgress) Started(name string) {
	if p.live {
		p.terminal.Started(p.masker.Mask(name))
	}
}

func (p maskedProgress) Finished(c *result.Case) {
	if p.live {
		p.terminal.Finished(p.masker.Mask(c.Name), c.Status)
	}
}

func (p maskedProgress) Ordered(c *result.Case) {
	shown := *c
	shown.Reason, shown.Failures, shown.Detail = "", nil, nil
	if p.verbose {
		shown.ID, shown.Name, shown.Suite = p.masker.Mask(c.ID), p.masker.Mask(c.Name), p.masker.Mask(c.Suite)
	}
	p.terminal.Ordered(&shown)
}
