package main

import (
	"io"
	"os"
	"strings"

	"skilltest/dsl"
	"skilltest/runtime"
	"skilltest/runtime/action/agent"
	"skilltest/runtime/action/exec"
	"skilltest/runtime/action/http"
	"skilltest/runtime/action/mcp"
	"skilltest/runtime/proc"
	"skilltest/runtime/secret"
	"skilltest/runtime/service/framework"
)

// toolkit is what one command's actions share.
type toolkit struct {
	runner *proc.Runner
	masker *secret.Masker
	agents agent.Options // from the flags of run
	// adapt, if set, gives what runs in place of each action.
	adapt func(runtime.Action) runtime.Action
}

func newToolkit() *toolkit {
	tools := &toolkit{runner: &proc.Runner{}, masker: &secret.Masker{}}
	tools.masker.AddEnviron(os.Environ())
	return tools
}

// actions makes the actions for one pass. Making them starts nothing.
func (t *toolkit) actions(host string) []runtime.Action {
	agents := t.agents
	agents.Host, agents.Runner, agents.Masker = host, t.runner, t.masker
	actions := []runtime.Action{
		http.New(t.masker),
		exec.New(t.runner, t.masker),
		mcp.New(t.runner, t.masker),
		agent.New(agents),
	}
	for i := 0; t.adapt != nil && i < len(actions); i++ {
		actions[i] = t.adapt(actions[i])
	}
	return actions
}

// closeActions returns what the actions have to say in the end.
func closeActions(actions []runtime.Action) (notes []string) {
	for _, action := range actions {
		if closer, holdsSomething := action.(io.Closer); holdsSomething {
			if err := closer.Close(); err != nil {
				notes = append(notes, err.Error())
			}
		}
	}
	return notes
}

func (t *toolkit) grammar() *dsl.Grammar {
	var schemas []*dsl.ActionSchema
	for _, action := range t.actions("") {
		schemas = append(schemas, action.Schema())
	}
	return dsl.NewGrammar(schemas, checkFramework)
}

func checkFramework(value any) error {
	name := value.(string)
	if _, known := framework.Canonical(name); known {
		return nil
	}
	return dsl.Fault(dsl.Span{}, "unknown framework %q", name).
		Advise("Use auto, or one of %s.", strings.Join(framework.Names(), ", ")).Suggest(name, framework.Names())
}
