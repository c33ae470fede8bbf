package scripted

import (
	"io"

	"github.com/tidwall/gjson"
)

// gemini is streamGenerateContent, as Gemini CLI uses it.
type gemini struct{}

func (gemini) conversation(request gjson.Result) (all []message) {
	for _, part := range request.Get(`contents.#(role=="user")#.parts|@flatten`).Array() {
		if response := part.Get("functionResponse.response"); response.Exists() {
			all = append(all, message{response.Get("output").Str + response.Get("error").Str, true})
		} else {
			all = append(all, message{text: part.Get("text").Str})
		}
	}
	return all
}

func (g gemini) reply(w io.Writer, _ string, due step) {
	part := object{"text": due.rest}
	if name, input := g.call(due); name != "" {
		part = object{"functionCall": object{"name": name, "args": input}}
	}
	send(w, object{
		"modelVersion": Model,
		"candidates":   []any{object{"content": object{"role": "model", "parts": []any{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{
			"promptTokenCount": inputTokens, "candidatesTokenCount": outputTokens, "totalTokenCount": inputTokens + outputTokens,
		},
	})
}

func (gemini) call(due step) (name string, input any) {
	switch due.verb {
	case "skill":
		return "activate_skill", object{"name": due.rest}
	case "shell":
		return "run_shell_command", object{"command": due.rest}
	case "read":
		return "read_file", object{"file_path": due.rest}
	case "write":
		path, content := due.file()
		return "write_file", object{"file_path": path, "content": content}
	case "mcp":
		server, tool, arguments := due.mcp()
		return "mcp_" + server + "_" + tool, arguments
	}
	return "", nil
}
