package scripted

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Every reply reports this usage.
const inputTokens, outputTokens = 100, 20

type object = map[string]any

// protocol is one model API, with the tool names of the program that speaks it.
type protocol interface {
	conversation(request gjson.Result) []message
	reply(w io.Writer, id string, due step)
}

// Server answers model requests from a script, and remembers them.
type Server struct {
	script Script

	mu       sync.Mutex
	requests []string
	served   int
	refused  map[*rule]int
}

// NewServer returns a handler that plays the script.
func NewServer(script Script) *Server {
	return &Server{script: script, refused: map[*rule]int{}}
}

// TakeRequests returns the bodies of the model requests since it was last called.
func (s *Server) TakeRequests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.requests
	s.requests = nil
	return taken
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api := protocolAt(r.URL.Path)
	body, err := io.ReadAll(r.Body)
	if api == nil || err != nil {
		http.NotFound(w, r)
		return
	}
	rule, due := s.script.next(api.conversation(gjson.ParseBytes(body)))
	id, refuse := s.note(string(body), rule)
	if refuse {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After-Ms", "10")
		w.WriteHeader(rule.status)
		fmt.Fprintf(w, `{"type":"error","error":{"code":%d,"type":"scripted","message":"scripted %[1]d"}}`, rule.status)
		return
	}
	if due.verb == "stall" {
		<-r.Context().Done()
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	api.reply(w, id, due)
}

func (s *Server) note(body string, matched *rule) (id string, refuse bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, body)
	if refuse = s.refused[matched] < matched.refusals; refuse {
		s.refused[matched]++
	}
	s.served++
	return fmt.Sprint(s.served), refuse
}

func protocolAt(path string) protocol {
	switch {
	case strings.HasSuffix(path, "/messages"):
		return anthropic{}
	case strings.HasSuffix(path, "/responses"):
		return responses{}
	case strings.HasSuffix(path, ":streamGenerateContent"):
		return gemini{}
	case strings.HasSuffix(path, "/chat/completions"):
		return chat{}
	}
	return nil
}

// send writes one server-sent event, named by its type if it has one.
func send(w io.Writer, event object) {
	if kind, ok := event["type"]; ok {
		fmt.Fprintf(w, "event: %s\n", kind)
	}
	fmt.Fprintf(w, "data: %s\n\n", encode(event))
}

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// textOf reads content that is a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var text strings.Builder
	for _, part := range content.Array() {
		text.WriteString(part.Get("text").String())
	}
	return text.String()
}

func (s step) file() (path, content string) {
	path, content, _ = strings.Cut(s.rest, " ")
	return path, content + "\n"
}

func (s step) mcp() (server, tool string, arguments json.RawMessage) {
	server, rest, _ := strings.Cut(s.rest, " ")
	tool, rest, _ = strings.Cut(rest, " ")
	return server, tool, json.RawMessage(rest)
}
