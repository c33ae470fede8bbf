package mcp

import (
	"encoding/json"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/result"
)

func describeReply(reply *sdk.CallToolResult, outcome *runtime.Outcome) {
	outcome.Text, outcome.Values = replyText(reply), replyValues{reply}
	if reply.StructuredContent != nil {
		outcome.JSON = func() (any, error) { return asValue(reply.StructuredContent) }
	}
	if reply.IsError {
		outcome.Unsuccessful = "the tool's result is an error"
	}
}

// replyText falls back on the structured content, so that not_contains has something to judge.
func replyText(reply *sdk.CallToolResult) string {
	var texts []string
	for _, content := range reply.Content {
		switch content := content.(type) {
		case *sdk.TextContent:
			texts = append(texts, content.Text)
		case *sdk.EmbeddedResource:
			if content.Resource != nil && content.Resource.Text != "" {
				texts = append(texts, content.Resource.Text)
			}
		}
	}
	if len(texts) == 0 {
		return structuredText(reply)
	}
	return strings.Join(texts, "\n")
}

func structuredText(reply *sdk.CallToolResult) string {
	value, err := asValue(reply.StructuredContent)
	if err != nil || reply.StructuredContent == nil {
		return ""
	}
	return matchers.JSON(value)
}

// asValue keeps a number's digits, because the SDK decodes it as a json.Number.
func asValue(decoded any) (any, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(decoded); err != nil {
		return nil, err
	}
	return matchers.ParseJSON(text.String())
}

type replyValues struct{ reply *sdk.CallToolResult }

func (replyValues) Keys() []string { return []string{"is_error", "content"} }

func (v replyValues) Get(key string) (any, bool) {
	switch key {
	case "is_error":
		return v.reply.IsError, true
	case "content":
		content, err := asValue(append([]sdk.Content{}, v.reply.Content...))
		if err != nil {
			return err, true
		}
		return content, true
	}
	return nil, false
}

func replyEvidence(reply *sdk.CallToolResult, text string) []result.Evidence {
	evidence := []result.Evidence{{Title: "result", Text: text}}
	if structured := structuredText(reply); structured != "" && structured != text {
		evidence = append(evidence, result.Evidence{Title: "structured content", Text: structured})
	}
	return evidence
}
