// Package http is the action that sends a request.
package http

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"skilltest/runtime"
	"skilltest/runtime/secret"
)

// Action runs http blocks. Its connections close when they have been idle for a moment.
type Action struct {
	masker     *secret.Masker
	transports transports
}

// New returns the http action.
func New(masker *secret.Masker) runtime.Action {
	return &Action{masker: masker, transports: transports{pools: map[tlsFiles]*http.Transport{}}}
}

// Run sends the request once.
func (a *Action) Run(ctx context.Context, call *runtime.Call) (*runtime.Outcome, error) {
	b := builder{args: call.Args, masker: a.masker, limit: cmp.Or(call.Args.Int("max_bytes"), defaultMaxBytes)}
	if err := b.build(); err != nil {
		return nil, err
	}
	x := &exchange{Action: a, args: call.Args, limit: b.limit, first: b.request}
	if !call.Args.Has("cookies") || call.Args.Bool("cookies") {
		x.session = call.Session
	}
	limited, cancel := context.WithTimeout(ctx, call.Timeout)
	defer cancel()
	began := time.Now()
	err := x.run(limited)
	outcome := &runtime.Outcome{Duration: time.Since(began), Evidence: x.evidence}

	switch {
	case err == nil:
		outcome.Text, outcome.Values = x.text, values{x}
		outcome.Unsuccessful = x.unsuccessful()
	case ctx.Err() != nil:
		return outcome, ctx.Err()
	case isOurs(err):
		return outcome, err
	case limited.Err() != nil:
		outcome.NoAnswer = x.timedOut(call.Timeout)
	default:
		outcome.NoAnswer = x.explain(err)
	}
	return outcome, nil
}

func (x *exchange) unsuccessful() string {
	if x.reply.StatusCode/100 == 2 {
		return ""
	}
	message := fmt.Sprintf("status is %d, not 2xx", x.reply.StatusCode)
	if isRedirect(x.reply) {
		message += "; redirects are followed only with follow_redirects = true"
	}
	return message
}
