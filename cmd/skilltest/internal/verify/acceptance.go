package verify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/imported"
	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/dsl/skill"
	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/result"
)

const forAPerson = "for a person to confirm"

const reviewPrompt = `The working directory holds a backend's source code. Read it, change nothing, and decide whether it meets one acceptance criterion.

Task: %s
Criterion: %s

End with one JSON object in a json code block:
{"verdict": "met" | "unmet" | "unsure", "reason": "one sentence", "evidence": [{"file": "path from the working directory", "quote": "lines copied exactly from it"}]}
"met" needs evidence. Say "unsure" if reading the code cannot settle it.`

// review is an agent's answer.
type review struct {
	Verdict, Reason string
	Evidence        []struct{ File, Quote string }
}

// writeAcceptance writes a case for each criterion. Those that other cases cover are settled after the run.
func (r *Run) writeAcceptance(out *hcltext.Block) {
	var suite *hcltext.Block
	for _, t := range r.tasks {
		for _, c := range t.criteria {
			if suite == nil {
				suite = out.Add(t.Object, "suite", string(acceptanceLayer)).Set("sequential", hcltext.Raw("false"))
				suite.Set("after", hcltext.List(hcltext.String(string(unitLayer)))) // which may be writing files
			}
			r.criteria[string(acceptanceLayer)+"/"+c.name] = c
			block := suite.Add(c.text, "case", c.name).Set("description", hcltext.Text(c.text))
			if !r.options.Review || r.covered[c.name] {
				block.Set("skip", hcltext.String(forAPerson))
				continue
			}
			prompt := &jsondoc.Value{Position: c.text.Position, Text: fmt.Sprintf(reviewPrompt, t.description, c.text.Text)}
			block.Set("trials", hcltext.Int(1)).Add(nil, "agent").Set("prompt", hcltext.Prose(prompt)).
				Set("read_only", hcltext.Raw("true")).Set("files", ownCode(t.dir))
		}
	}
}

// ownCode lists what the agent gets a copy of: not dependencies, builds, or hidden files such as .env.
func ownCode(dir string) hcltext.Expr {
	var files []hcltext.Expr
	entries, _ := os.ReadDir(dir) // a missing folder has been reported with its unit tests
	for _, entry := range entries {
		name := entry.Name()
		if name[0] != '.' && !slices.Contains([]string{"node_modules", "vendor", "venv", "target", "build", "dist", "__pycache__"}, name) {
			files = append(files, hcltext.String(filepath.Join(dir, name)).Keyed(name))
		}
	}
	return hcltext.Object(files...)
}

// askAgent runs an agent case, and for a criterion believes only evidence that is really in the code.
func (r *Run) askAgent(ctx context.Context, call *runtime.Call, ask runFunc) (*runtime.Outcome, error) {
	c := r.criteria[call.Name]
	if c != nil {
		call.Skill = nil // a backend may lie within a skill, which has no part in its review
	}
	outcome, err := ask(ctx, call)
	if c == nil || err != nil {
		return outcome, err
	}
	answer, err := readReview(outcome)
	if err != nil {
		return outcome, err
	}
	quotes, invented := answer.vet(c.task.dir)
	switch {
	case answer.Verdict == "unsure":
		return outcome, runtime.Pending(forAPerson + ": the agent was unsure: " + answer.Reason)
	case invented != "":
		return outcome, runtime.Pending(forAPerson + ": the agent's quotation is not in " + invented)
	case answer.Verdict == "met" && len(quotes) == 0:
		return outcome, runtime.Pending(forAPerson + ": the agent quoted no evidence")
	case answer.Verdict == "met":
		r.details.Store(call.Name, "the agent quotes "+quotes[0].Source+": "+quotes[0].Value)
		return outcome, nil
	}
	r.details.Store(call.Name, "the agent says: "+answer.Reason)
	failure := result.Failure{Check: "acceptance", Message: "not met: " + answer.Reason, Operands: quotes, Position: imported.Position(r.features, c.text.Position)}
	outcome.Check = func() (runtime.Findings, error) { return runtime.Findings{Failures: []result.Failure{failure}}, nil }
	return outcome, nil
}

func readReview(outcome *runtime.Outcome) (review, error) {
	var answer review
	if outcome.JSON != nil {
		if value, err := outcome.JSON(); err == nil {
			_ = json.Unmarshal([]byte(matchers.JSON(value)), &answer) // what does not fit is caught below
		}
	}
	if answer.Verdict = strings.ToLower(answer.Verdict); !slices.Contains([]string{"met", "unmet", "unsure"}, answer.Verdict) {
		return answer, errors.New("the agent's answer has no readable verdict")
	}
	return answer, nil
}

// vet returns the quotations, or the name of a file that lacks the one given for it. Layout may differ.
func (answer review) vet(dir string) (quotes []result.Operand, invented string) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, dir
	}
	defer root.Close()
	for _, evidence := range answer.Evidence {
		data, err := root.ReadFile(evidence.File)
		quote := squeeze(evidence.Quote)
		isPlan := slices.Contains(strings.Split(evidence.File, "/"), planFolder) // it states the criterion, and proves nothing
		if err != nil || quote == "" || isPlan || !strings.Contains(squeeze(skill.DecodeText(data)), quote) {
			return nil, jsondoc.Quote(evidence.File)
		}
		quotes = append(quotes, result.Operand{Source: evidence.File, Value: matchers.JSON(quote)})
	}
	return quotes, ""
}

// settle gives a criterion the worst status of the cases that cover it.
func (r *Run) settle(criterion *result.Case, covering []*result.Case) {
	for _, status := range worstFirst() {
		var names []string
		for _, c := range covering {
			if c.Status == status || c.CountsAs == status {
				names = append(names, c.Name)
			}
		}
		if len(names) == 0 {
			continue
		}
		detail := "covered by " + strings.Join(names, ", ")
		r.details.Store(criterion.Name, detail)
		if criterion.Status, criterion.Reason = status, ""; status != result.Pass {
			criterion.Reason = detail + ", which did not pass"
			criterion.EnsureDetail().Position = new(imported.Position(r.features, r.criteria[criterion.Name].text.Position))
		}
		return
	}
}
