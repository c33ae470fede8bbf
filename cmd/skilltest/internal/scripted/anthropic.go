package scripted

import (
	"io"

	"github.com/tidwall/gjson"
)

// anthropic is the Messages API, as Claude Code uses it.
type anthropic struct{}

func (anthropic) conversation(request gjson.Result) (all []message) {
	for _, content := range request.Get(`messages.#(role=="user")#.content`).Array() {
		all = append(all, message{text: textOf(content)})
		for _, result := range content.Get(`#(type=="tool_result")#`).Array() {
			all = append(all, message{textOf(result.Get("content")), true})
		}
	}
	return all
}

func (a anthropic) reply(w io.Writer, id string, due step) {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": due.rest}, "end_turn"
	if name, input := a.call(due); name != "" {
		block = object{"type": "tool_use", "id": "toolu_" + id, "name": name, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": encode(input)}, "tool_use"
	}
	send(w, object{"type": "message_start", "message": object{
		"id": "msg_" + id, "type": "message", "role": "assistant", "model": Model, "content": []any{},
		"usage": object{"input_tokens": inputTokens, "output_tokens": 1},
	}})
	send(w, object{"type": "content_block_start", "index": 0, "content_block": block})
	send(w, object{"type": "content_block_delta", "index": 0, "delta": delta})
	send(w, object{"type": "content_block_stop", "index": 0})
	send(w, object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": object{"output_tokens": outputTokens}})
	send(w, object{"type": "message_stop"})
}

func (anthropic) call(due step) (name string, input any) {
	switch due.verb {
	case "skill":
		return "Skill", object{"skill": due.rest}
	case "shell":
		return "Bash", object{"command": due.rest}
	case "read":
		return "Read", object{"file_path": due.rest}
	case "write":
		path, content := due.file()
		return "Write", object{"file_path": path, "content": content}
	case "mcp":
		server, tool, arguments := due.mcp()
		return "mcp__" + server + "__" + tool, arguments
	}
	return "", nil
}
