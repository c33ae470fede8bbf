package verify

import (
	"context"
	"io"

	"skilltest/runtime"
)

type runFunc = func(context.Context, *runtime.Call) (*runtime.Outcome, error)

// Adapt adds to the http, exec and agent actions what the layers need beyond a spec.
func (r *Run) Adapt(action runtime.Action) runtime.Action {
	around := map[string]func(context.Context, *runtime.Call, runFunc) (*runtime.Outcome, error){
		"http": r.sendRequest, "exec": r.runCommand, "agent": r.askAgent,
	}[action.Schema().Name]
	if around == nil {
		return action
	}
	return adapted{action, around}
}

type adapted struct {
	runtime.Action
	around func(context.Context, *runtime.Call, runFunc) (*runtime.Outcome, error)
}

func (a adapted) Run(ctx context.Context, call *runtime.Call) (*runtime.Outcome, error) {
	return a.around(ctx, call, a.Action.Run)
}

func (a adapted) Screen(call *runtime.Call) error {
	if screener, screens := a.Action.(runtime.Screener); screens {
		return screener.Screen(call)
	}
	return nil
}

func (a adapted) Close() error {
	if closer, holdsSomething := a.Action.(io.Closer); holdsSomething {
		return closer.Close()
	}
	return nil
}
