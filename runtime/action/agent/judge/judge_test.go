package judge

import (
	"strings"
	"testing"

	"skilltest/runtime/action/agent/transcript"
)

func TestUnreadableVerdicts(t *testing.T) {
	for _, reply := range []string{
		`{}`, `{"verdicts": [{"statement": 1, "pass": true}]}`,
		`{"verdicts": [{"statement": 1, "pass": true}, {"statement": 1, "pass": true}]}`,
		`{"verdicts": [{"statement": 1, "pass": true}, {"statement": 3, "pass": true}]}`,
		`{"verdicts": [{"statement": 1, "pass": true}, {"statement": 2, "pass": "false"}]}`,
	} {
		if _, err := Read(reply, 2); err == nil {
			t.Errorf("%s was read", reply)
		}
	}
}

func TestVerdictsGoByNumber(t *testing.T) {
	verdicts, err := Read(`{"verdicts": [{"statement": 2, "pass": true}, {"statement": 1, "pass": false}]}`, 2)
	if err != nil || verdicts[0].Pass || !verdicts[1].Pass {
		t.Errorf("got %v, %v", verdicts, err)
	}
}

func TestBlankQuoteIsNoEvidence(t *testing.T) {
	if NewEvidence("a b").Has(Verdict{Quote: " "}) {
		t.Error("a blank quote counted")
	}
}

func TestTooMuchIsRefusedNotCut(t *testing.T) {
	long := &transcript.Transcript{Steps: []transcript.Step{{Kind: transcript.Text, Text: strings.Repeat("x", maxMaterial)}}}
	if _, err := Material(long, nil); err == nil {
		t.Error("it was accepted")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"verdicts": [{"statement": 1, "pass": true, "quote": "a"}]}`)
	f.Fuzz(func(t *testing.T, reply string) {
		if verdicts, err := Read(reply, 1); (err == nil) != (len(verdicts) == 1) {
			t.Errorf("%q gave %v, %v", reply, verdicts, err)
		}
	})
}
