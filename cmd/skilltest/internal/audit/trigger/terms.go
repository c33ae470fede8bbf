package trigger

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// fillers say nothing about which skill is meant.
const fillers prose.Set = " a about also an and any anything are as ask asked asking asks at be been by can could do does e eg etc even explicitly for from g " +
	"had has have help helps how i if in include includes including into involve involves involving is it its just like me mention mentioned mentions my need needed needs " +
	"not of on only or other our phrase phrases please request requests s say says should similar skill so some something stuff such t task tasks that the their them these " +
	"they thing things this to trigger triggered triggers us use used user users uses using want wants was we what when whenever where which will with would you your "

var chineseFillers = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for filler := range strings.FieldsSeq("用户说 用户 需要 想要 提到 要求 希望 帮我 帮忙 一下 一个 这个 这些 那个 使用 进行 可以 相关 类似 本技能 此技能 技能 触发 我想 我要 的 了 吗 呢 吧 和 与") {
		pairs = append(pairs, filler, " ")
	}
	return strings.NewReplacer(pairs...)
})

// tokens splits text into lower-case words, and runs of Chinese characters.
func tokens(text string) []string {
	text = strings.ToLower(width.Fold.String(text))
	var all []string
	start, wasUnspaced := -1, false
	for i, r := range text + " " {
		unspaced := prose.IsUnspaced(r)
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || start >= 0 && (r == '+' || r == '#')
		if start >= 0 && (!inWord || unspaced != wasUnspaced) {
			all, start = append(all, text[start:i]), -1
		}
		if inWord && start < 0 {
			start, wasUnspaced = i, unspaced
		}
	}
	return all
}

// terms returns the telling words of text: English stems and, as Chinese marks
// no word boundaries, every pair of neighbouring characters.
func terms(text string) []string {
	var all []string
	for _, token := range tokens(chineseFillers().Replace(text)) {
		switch {
		case isUnspaced(token):
			all = append(all, pairs(token)...)
		case !fillers.Has(token):
			all = append(all, stem(token))
		}
	}
	return all
}

func isUnspaced(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return prose.IsUnspaced(first)
}

func pairs(run string) []string {
	var all []string
	runes := []rune(run)
	for i := 1; i < len(runes); i++ {
		all = append(all, string(runes[i-1:i+1]))
	}
	return all
}

// stem makes the forms of a regular English word alike: create, creates, creating, creation.
func stem(word string) string {
	const minStem = 3
	for _, suffix := range []string{"ies", "ied", "ments", "ment", "ions", "ion", "ings", "ing", "ed", "es", "s", "e", "y"} {
		if root, found := strings.CutSuffix(word, suffix); found && len(root) >= minStem {
			word = root
			break
		}
	}
	for _, suffix := range []string{"y", "s"} {
		if root, found := strings.CutSuffix(word, suffix); found && len(root) >= minStem {
			word = root
		}
	}
	if last := len(word) - 1; last >= minStem && word[last] == word[last-1] && word[last] >= 'a' && word[last] <= 'z' {
		return word[:last]
	}
	return word
}
