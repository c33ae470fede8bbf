package scripted

import (
	"io"

	"github.com/tidwall/gjson"
)

// responses is the OpenAI Responses API, as Codex uses it.
type responses struct{}

func (responses) conversation(request gjson.Result) (all []message) {
	for _, item := range request.Get("input").Array() {
		if item.Get("role").Str == "user" {
			all = append(all, message{text: textOf(item.Get("content"))})
		} else if output := item.Get("output"); output.Exists() {
			all = append(all, message{textOf(output), true})
		}
	}
	return all
}

func (r responses) reply(w io.Writer, id string, due step) {
	item := r.item(due)
	item["id"] = "item_" + id
	if item["type"] != "message" {
		item["call_id"] = "call_" + id
	}
	send(w, object{"type": "response.created", "response": object{"id": "resp_" + id}})
	send(w, object{"type": "response.output_item.done", "item": item})
	send(w, object{"type": "response.completed", "response": object{"id": "resp_" + id, "usage": object{
		"input_tokens": inputTokens, "output_tokens": outputTokens, "total_tokens": inputTokens + outputTokens,
	}}})
}

func (responses) item(due step) object {
	shell := func(command string) object {
		return object{"type": "function_call", "name": "exec_command", "arguments": encode(object{"cmd": command})}
	}
	switch due.verb {
	case "skill":
		return shell("cat .agents/skills/" + due.rest + "/SKILL.md")
	case "shell":
		return shell(due.rest)
	case "read":
		return shell("cat " + due.rest)
	case "write":
		path, content := due.file()
		patch := "*** Begin Patch\n*** Add File: " + path + "\n+" + content + "*** End Patch\n"
		return object{"type": "custom_tool_call", "name": "apply_patch", "input": patch}
	case "code":
		return object{"type": "custom_tool_call", "name": "exec", "input": due.rest}
	case "mcp":
		server, tool, arguments := due.mcp()
		return object{"type": "function_call", "namespace": "mcp__" + server, "name": tool, "arguments": string(arguments)}
	}
	return object{"type": "message", "role": "assistant", "content": []any{object{"type": "output_text", "text": due.rest}}}
}
