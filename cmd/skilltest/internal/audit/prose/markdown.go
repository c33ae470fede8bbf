package prose

import (
	"iter"
	"strings"
)

// Block is a line of prose or a whole fenced code block.
type Block struct {
	Text     string
	Line     int // where Text starts
	Code     bool
	Language string // of code, in lower case
	Heading  string // of the section that it is in
	Lead     string // the last line of prose before the code, or before the list or table that it is in
}

// Blocks walks Markdown whose first line has the given number. Comments are left out.
func Blocks(text string, number int) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		var heading, previous, intro string
		for text != "" {
			line, rest, _ := strings.Cut(text, "\n")
			trimmed := strings.TrimLeft(line, " \t>")
			block := Block{Text: line, Line: number, Heading: heading, Lead: intro}
			switch fence := openingFence(trimmed); {
			case fence != "":
				language, _, _ := strings.Cut(strings.TrimSpace(trimmed[len(fence):]), " ")
				block.Code, block.Language, block.Line, block.Lead = true, strings.ToLower(language), number+1, previous
				block.Text, rest = cutAtFence(rest, fence)
			case strings.HasPrefix(trimmed, "<!--"):
				_, rest, _ = strings.Cut(text, "-->")
				_, rest, _ = strings.Cut(rest, "\n")
				block.Text = ""
			case strings.HasPrefix(line, "#"):
				heading, previous, intro = strings.TrimLeft(line, "# "), "", ""
			case trimmed != "":
				if previous = clip(line); !isItem(trimmed) {
					intro, block.Lead = previous, ""
				}
			}
			if strings.TrimSpace(block.Text) != "" && !yield(block) {
				return
			}
			heading = clip(heading)
			number += strings.Count(text[:len(text)-len(rest)], "\n")
			text = rest
		}
	}
}

// clip keeps the end of a line, which is what introduces the lines after it.
func clip(line string) string { return line[max(0, len(line)-reach):] }

func isItem(line string) bool {
	marker, _, _ := strings.Cut(line, " ")
	return line[0] == '|' || Set(" - * + . ) ").Has(strings.TrimLeft(marker, "0123456789"))
}

func openingFence(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

func cutAtFence(text, fence string) (code, rest string) {
	offset := 0
	for line := range strings.Lines(text) {
		if trimmed := strings.Trim(line, " \t>\n"); strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
			return text[:offset], text[offset+len(line):]
		}
		offset += len(line)
	}
	return text, ""
}

// Lines yields each line of the block with its number.
func (b Block) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := b.Line
		for line := range strings.SplitSeq(b.Text, "\n") {
			if !yield(number, line) {
				return
			}
			number++
		}
	}
}

// CodeSpans yields the start and end of the text between each pair of backticks.
func CodeSpans(line string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for from := 0; ; {
			open := strings.IndexByte(line[from:], '`')
			if open < 0 {
				return
			}
			start := len(line) - len(strings.TrimLeft(line[from+open:], "`"))
			ticks := line[from+open : start]
			length := strings.Index(line[start:], ticks)
			if length < 0 || !yield(start, start+length) {
				return
			}
			from = start + length + len(ticks)
		}
	}
}
