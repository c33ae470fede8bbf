package verify

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"skilltest/cmd/skilltest/internal/imported"
	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/result"
)

// sendRequest runs an http case. The reply to a user's case is kept for the contract that describes the
// same call: sending it again would repeat a write, and lose the login and the values that led up to it.
func (r *Run) sendRequest(ctx context.Context, call *runtime.Call, send runFunc) (*runtime.Outcome, error) {
	c := r.contracts[call.Name]
	if c == nil {
		outcome, err := send(ctx, call)
		if err == nil && r.borrowed[call.Name] {
			r.replies.Store(call.Name, *outcome)
		}
		if err == nil && outcome.NoAnswer == "" {
			r.statuses.Store(call.Name, member(outcome.Values, "status"))
		}
		return outcome, err
	}
	if kept, ok := r.replies.Load(c.borrows); ok {
		outcome := kept.(runtime.Outcome)
		r.details.Store(c.name, "the reply to "+c.borrows)
		return r.judgeReply(c, &outcome, true)
	}
	if c.withheld != "" {
		return &runtime.Outcome{Evidence: c.withReadyCase(nil)}, runtime.Pending("not sent: " + c.withheld)
	}
	for _, creator := range c.creators {
		if _, none := r.gaveNoID.Load(creator.name); none {
			why := "not sent: the reply to " + creator.method + " " + creator.path.Text + " holds no id for its path"
			return &runtime.Outcome{Evidence: c.withReadyCase(nil)}, runtime.Pending(why)
		}
	}
	outcome, err := send(ctx, call)
	if err != nil {
		return outcome, err
	}
	return r.judgeReply(c, outcome, false)
}

// judgeReply adds what every contract demands, and sets aside a refusal that the made-up request may be to blame for.
func (r *Run) judgeReply(c *contract, outcome *runtime.Outcome, borrowed bool) (*runtime.Outcome, error) {
	if outcome.NoAnswer != "" {
		return outcome, nil
	}
	status, _ := member(outcome.Values, "status").(int)
	r.statuses.Store(c.name, status)
	if c.lacksID(outcome.Text) {
		r.gaveNoID.Store(c.name, true)
	}
	if why := c.excuse(status, outcome.Text); why != "" && !borrowed {
		outcome.Evidence = c.withReadyCase(outcome.Evidence)
		return outcome, runtime.Pending(why)
	}
	headers, _ := member(outcome.Values, "headers").(matchers.Members)
	contentType, _ := member(headers, "content-type").(string)
	var findings runtime.Findings
	fail := func(check, format string, args ...any) {
		findings.Failures = append(findings.Failures, result.Failure{Check: check, Message: fmt.Sprintf(format, args...), Position: imported.Position(r.features, c.path.Position)})
	}
	needsJSON := c.hasReplyBody() && (c.replyBody != nil || outcome.Text != "")
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	switch {
	case !c.accepts(status):
	case status >= http.StatusInternalServerError:
		fail("status", "the status is %d; any 5xx fails", status)
	case needsJSON && strings.TrimSpace(mediaType) != "application/json" && !strings.HasSuffix(strings.TrimSpace(mediaType), "+json"):
		fail("headers", "the content type is %q, not JSON", contentType)
	}
	outcome.Check = func() (runtime.Findings, error) { return findings, nil }
	return outcome, nil
}

func member(values matchers.Members, name string) any {
	if values == nil {
		return nil
	}
	value, _ := values.Get(name)
	return value
}

// noSuchRoute matches what the frameworks, and most hand-written routers, say of a path that they do not serve.
var noSuchRoute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:page|route|endpoint|path) not found|no (?:such )?route|requested URL was not found|Cannot [A-Z]+ /|"not[ _]found"|^[\s{}]*(?:404 )?(?:not found)?\s*$`)
})

// excuse says why a status proves nothing about the contract, or gives "".
func (c *contract) excuse(status int, reply string) string {
	switch {
	case c.accepts(status), status >= http.StatusInternalServerError, status == http.StatusMethodNotAllowed:
		return ""
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Sprintf("the request was refused with %d; give credentials with --header, or in a case of your own", status)
	case status == http.StatusNotFound && !c.example.guessesID && (!c.example.generated || noSuchRoute().MatchString(reply)):
		return ""
	case c.expectsRefusal() && !slices.Contains(c.statuses, http.StatusNotFound):
		return fmt.Sprintf("generated data got %d; what brings about the declared error cannot be told from types", status)
	case status >= http.StatusBadRequest && c.example.generated:
		return fmt.Sprintf("generated data was refused with %d", status)
	}
	return ""
}

func (c *contract) withReadyCase(others func() []result.Evidence) func() []result.Evidence {
	return func() []result.Evidence {
		ready := result.Evidence{Title: "a case to fill in and add to " + casesFile, Text: c.readyCase()}
		if others == nil {
			return []result.Evidence{ready}
		}
		return append(others(), ready)
	}
}
