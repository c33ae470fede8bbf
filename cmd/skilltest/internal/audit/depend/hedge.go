package depend

import (
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// A skill's text mentions much that it does not need. These words tell the two apart.
const (
	exampleCues prose.Cues = "example|examples|e.g.|for instance|such as|like|hypothetical|例如|比如|示例|举例|例子|如：|如 |（如"
	// optionalCues excuse a mention from either side.
	optionalCues prose.Cues = "optional*|if available|when available|if installed|when installed|if present|if it exists|if exists|if configured|if connected|if you have|if using|" +
		"is available|are available|可选|如有|若有|如果有|如已|若已|如果存在|若存在"
	// choiceCues excuse only what follows them.
	choiceCues = optionalCues + "|not available|unavailable|alternative*|fallback|fall back|falls back|instead|otherwise|either|prefer*|recommended|override*|" +
		"备选|替代|或者|降级|回退|优先|推荐"
	denialCues prose.Cues = "never|do not|don't|avoid|not|no|without|wrong|bad|deprecated|❌|不要|禁止|避免|不得|无需|不需要|不用|请勿|错误"
	// conditionCues make what follows them hold only sometimes.
	conditionCues prose.Cues = "if|unless|or|如果|若|或"
	needCues      prose.Cues = "require*|prerequisite*|must|need|needs|depends on|dependencies|必须|必需|必填|需要|依赖|前置|前提"
	// sideHeadings start sections that are off the skill's main path.
	sideHeadings = optionalCues + "|alternative*|fallback*|troubleshoot*|option|anti-pattern*|common mistakes|advanced|备选|故障|排查|常见问题"
)

// hedged reports whether the text around b.Text[start:end] offers it as a choice or an example, or warns against it.
func hedged(b prose.Block, start, end int) bool {
	if b.Code {
		return hedgedBlock(b)
	}
	before, after := prose.Around(b.Text, start, end)
	return (exampleCues + "|" + choiceCues).In(before) || Denied(before) || optionalCues.In(after) ||
		(exampleCues + "|" + optionalCues).In(lastSentence(b.Lead)) || sideHeadings.In(b.Heading)
}

// hedgedBlock is hedged for a whole code block. "Example" before one usually shows the skill's real commands.
func hedgedBlock(b prose.Block) bool {
	lead := lastSentence(b.Lead)
	return (choiceCues + "|" + conditionCues).In(lead) || Denied(lead) || sideHeadings.In(b.Heading)
}

// Denied reports whether the clause in which before ends warns against what comes next.
func Denied(before string) bool {
	clause := before[max(0, strings.LastIndexAny(before, ",;，；—")):]
	return denialCues.In(clause) && !prose.Cues("forget|忘").In(clause)
}

// lastSentence is the part of a line that introduces what is below it: none, if it ends in a full stop.
func lastSentence(line string) string {
	before, _ := prose.Around(line+"  ", len(line)+2, len(line)+2)
	return before
}
