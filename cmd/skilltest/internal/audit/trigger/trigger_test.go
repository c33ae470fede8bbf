package trigger

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"skilltest/dsl/skill"
)

func texts(frontmatter map[string]any) string {
	var all []string
	for _, t := range Of(&skill.Skill{Frontmatter: frontmatter}) {
		all = append(all, string(t.Kind[:2])+":"+t.Text)
	}
	return strings.Join(all, "|")
}

func TestDescribedTriggers(t *testing.T) {
	for description, want := range map[string]string{
		`Merges PDFs. Use when the user says "merge these" or 'join PDFs'.`: "ph:merge these|ph:join PDFs",
		"Use when rotating logs, or the user asks to free disk space.":      "si:rotating logs|si:free disk space",
		`Trigger phrases: "ship it", or "go live". Not for "roll back".`:    "ph:ship it|ph:go live",
		"Tests pages. Trigger terms: Playwright, E2E test.":                 "ph:Playwright|ph:E2E test",
		"搜索代码仓库。触发词：搜索代码、查找仓库等。":                                            "ph:搜索代码|ph:查找仓库",
		"当用户说“写周报”、「总结本周」时触发。不适用于“写日报”。":                                    "ph:写周报|ph:总结本周",
		"当用户需要整理会议纪要、生成周报时使用。修改前先向用户说明再执行。":                                 "si:整理会议纪要|si:生成周报",
		`Based on the user's copy of the "Style Guide".`:                    "",
	} {
		if got := texts(map[string]any{"description": description}); got != want {
			t.Errorf("%s:\n got %s\nwant %s", description, got, want)
		}
	}
}

func TestDeclaredTriggers(t *testing.T) {
	for _, value := range []any{"a b, c", []any{"a b", "c"}, map[string]any{"keywords": []any{"a b", "c"}, "files": []any{"*.go"}}} {
		for _, frontmatter := range []map[string]any{{"triggers": value}, {"metadata": map[string]any{"triggers": value}}} {
			if got := texts(frontmatter); got != "ph:a b|ph:c" {
				t.Errorf("%v: %s", frontmatter, got)
			}
		}
	}
	if got := texts(map[string]any{"triggers": []any{map[string]any{"pattern": "fix.*bug"}}}); got != "pa:fix.*bug" {
		t.Error(got)
	}
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		kind           Kind
		trigger, query string
		want           bool
	}{
		{Phrase, "merge PDFs", "I'm merging two pdf files", true},
		{Phrase, "merge PDFs", "merge this branch", false},
		{Phrase, "init", "a definition", false},
		{Phrase, "搜索代码", "帮我搜索一下这段代码", true},
		{Phrase, "搜索代码", "搜索餐厅", false},
		{Phrase, "API 测试", "跑一下ＡＰＩ测试", true},
		{Phrase, "deploy <app>", "deploy billing", true},
		{Pattern, "fix.*bug", "Fix the login bug", true},
		{Situation, "debugging flaky browser tests", "my test is flaky", true},
		{Situation, "debugging flaky browser tests", "open a browser", false},
	} {
		if trigger, _ := newTrigger(c.trigger, c.kind); trigger.Matches(NewQuery(c.query)) != c.want {
			t.Errorf("%q against %q is not %v", c.query, c.trigger, c.want)
		}
	}
}

func TestAQueryThatHasAPhraseMatchesIt(t *testing.T) {
	words := rapid.StringMatching(`[a-w]{1,8}( [a-w]{1,8}){0,3}|[一-龥]{1,8}`)
	rapid.Check(t, func(t *rapid.T) {
		phrase := words.Draw(t, "phrase")
		query := words.Draw(t, "before") + ", " + strings.ToUpper(phrase) + "! " + words.Draw(t, "after")
		if trigger, usable := newTrigger(phrase, Phrase); !usable || !trigger.MatchesFully(NewQuery(query)) {
			t.Fatalf("%q does not match", query)
		}
	})
}

func TestWhatAndWhen(t *testing.T) {
	for description, want := range map[string][2]bool{
		"Merges PDF files. Use when asked to join them.": {true, true},
		"Merges PDF files. Do not use when offline.":     {true, false},
		"Use when the user mentions PDFs.":               {false, true},
		"Use when a build fails - finds the bad commit.": {true, true},
		"Helper.": {false, false},
		"生成周报。当用户要汇报时使用。": {true, true},
		"当用户说“周报”时触发。":    {false, true},
	} {
		if got := [2]bool{SaysWhat(description), SaysWhen(description)}; got != want {
			t.Errorf("%s: what and when are %v", description, got)
		}
	}
}

func FuzzOf(f *testing.F) {
	f.Add(`Use when: "a." b 触发词：“甲”、乙。Not for 'c'`)
	f.Fuzz(func(t *testing.T, text string) {
		triggers := Of(&skill.Skill{Frontmatter: map[string]any{"description": text, "triggers": text}})
		for _, group := range Collisions([][]Trigger{triggers, triggers}) {
			if len(group) != 2 {
				t.Errorf("%d claims from two skills", len(group))
			}
		}
		_, _ = SaysWhat(text), SaysWhen(text)
	})
}
