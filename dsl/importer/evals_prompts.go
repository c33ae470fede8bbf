package importer

import (
	"cmp"
	"slices"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

func promptNames() []string {
	return []string{"prompt", "query", "question", "task", "input", "user_prompt", "user_message", "user_input"}
}

// readPrompts reads what the user says: a prompt, its follow-ups, or a whole conversation.
func (s *skillCase) readPrompts() {
	s.prompt = cmp.Or(s.Text(promptNames()...), s.Text("text"))
	turns := s.Items(jsondoc.List, "turns", "messages", "conversation")
	if s.prompt != nil && len(turns) > 0 {
		s.Errorf(turns[0], `put the prompt among the turns, or the later ones in "follow_ups"`, "it has both a prompt and turns, so their order is unclear")
	}
	for _, turn := range slices.Concat(turns, s.Get("follow_ups", "follow_up").Each()) {
		switch said := s.readTurn(turn); {
		case said == nil:
		case s.prompt == nil:
			s.prompt = said
		default:
			s.later = append(s.later, said)
		}
	}
	if s.prompt == nil && len(turns) == 0 && (s.Object.Text != "" || !s.Failed()) {
		s.Errorf(nil, `add "prompt": "…"`, "it has no prompt")
	}
}

func (s *skillCase) readTurn(turn *jsondoc.Value) *jsondoc.Value {
	said := turn
	if turn.Is(jsondoc.Object) {
		f := s.Within(turn)
		said = f.Text(append(promptNames(), "user", "content", "text", "message")...)
		if role := f.Text("role"); !strings.EqualFold(role.Or("user"), "user") {
			f.Errorf(role, "keep the user's turns; the agent gives its own answers", "a turn of the role %s cannot be sent", jsondoc.Quote(role.Text))
		}
		f.All("id", "turn")
		f.RefuseRest()
	}
	if !said.Is(jsondoc.String) || strings.TrimSpace(said.Text) == "" {
		s.Errorf(turn, "write what the user says, as text", "this turn says nothing")
		return nil
	}
	return said
}

func (s *skillCase) writePrompts(agent *hcltext.Block) {
	if len(s.later) == 0 {
		agent.Set("prompt", hcltext.Prose(s.prompt))
		return
	}
	turns := []hcltext.Expr{hcltext.Text(s.prompt)}
	for _, turn := range s.later { // not Texts: a user may say the same twice
		turns = append(turns, hcltext.Text(turn))
	}
	agent.Set("turns", hcltext.List(turns...))
}
