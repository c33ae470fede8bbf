package scripted

import (
	"fmt"
	"io"

	"github.com/tidwall/gjson"
)

// chat is OpenAI Chat Completions, as opencode uses it.
type chat struct{}

func (chat) conversation(request gjson.Result) (all []message) {
	for _, entry := range request.Get("messages").Array() {
		if role := entry.Get("role").Str; role == "user" || role == "tool" {
			all = append(all, message{textOf(entry.Get("content")), role == "tool"})
		}
	}
	return all
}

func (c chat) reply(w io.Writer, id string, due step) {
	delta, stop := object{"role": "assistant", "content": due.rest}, "stop"
	if name, input := c.call(due); name != "" {
		call := object{"index": 0, "id": "call_" + id, "type": "function", "function": object{"name": name, "arguments": encode(input)}}
		delta, stop = object{"role": "assistant", "tool_calls": []any{call}}, "tool_calls"
	}
	send(w, object{"id": id, "model": Model, "choices": []any{object{"index": 0, "delta": delta}}})
	send(w, object{
		"id": id, "model": Model, "choices": []any{object{"index": 0, "delta": object{}, "finish_reason": stop}},
		"usage": object{"prompt_tokens": inputTokens, "completion_tokens": outputTokens, "total_tokens": inputTokens + outputTokens},
	})
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func (chat) call(due step) (name string, input any) {
	switch due.verb {
	case "skill":
		return "skill", object{"name": due.rest}
	case "shell":
		return "bash", object{"command": due.rest, "description": "scripted"}
	case "read":
		return "read", object{"filePath": due.rest}
	case "write":
		path, content := due.file()
		return "write", object{"filePath": path, "content": content}
	case "mcp":
		server, tool, arguments := due.mcp()
		return server + "_" + tool, arguments
	}
	return "", nil
}
