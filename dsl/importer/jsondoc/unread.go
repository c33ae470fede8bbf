package jsondoc

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
)

// noteWords are the words that names of notes and metadata end with.
const noteWords = " note notes remark remarks comment comments description desc title name label labels summary purpose rationale reason why trap " +
	"metadata meta category family type kind group split difficulty complexity priority severity weight discipline domain scope focus " +
	"author owner source version created updated at date language lang locale license tags id ref link issue ticket schema scenario "

// verdictWords, at the start of a word, show a name that says what must hold or how a case is run.
const verdictWords = "expect assert must should shall forbid prohibit disallow requir check verif valid match contain inclu exclu " +
	"criteri rubric grade grading judge golden truth answer output response result pass fail accept reject threshold success " +
	"trigger tool skip disable enable only ignore optional setup teardown before after precondition fixture file input context " +
	"turn message conversation follow step system prompt quer question timeout retr repeat delay wait depend header auth token " +
	"body status env base mock negative positive anti avoid never min max limit extract captur case test eval save"

func isNoteName(key string) bool {
	return strings.IndexAny(key, "_$#/") == 0 || strings.HasPrefix(key, "x-")
}

// RefuseRest makes every unread member that is not plainly a note an error. It suits an object in which all counts.
func (f *Fields) RefuseRest() {
	for member := range f.unread {
		if !isNoteName(member.Key) && !slices.Contains([]string{"description", "note", "notes", "remark", "remarks", "comment", "reason", "rationale"}, strings.ToLower(member.Key)) {
			f.refuse(member)
		}
	}
}

// VetRest ignores unread notes and metadata, refuses what could change a verdict, and warns of the others.
func (f *Fields) VetRest() {
	for member := range f.unread {
		words := splitWords(member.Key)
		note := len(words) > 0 && strings.Contains(noteWords, " "+words[len(words)-1]+" ")
		switch {
		case isNoteName(member.Key) || member.IsEmpty():
		case note && (len(words) == 1 || !demands(words[0])):
		case slices.ContainsFunc(words, isVerdictWord) || f.nearest(member.Key) != "":
			f.refuse(member)
		default:
			f.doc.Warnf(f.doc.firstUse(member), `if it is a note, start its name with "_"`, "%q is not understood, and is ignored", member.Key)
		}
	}
}

// firstUse lets one warning stand for a field that every case has.
func (d *Doc) firstUse(member *Value) Position {
	if _, seen := d.ignored[member.Key]; !seen {
		d.ignored[member.Key] = member.Position
	}
	return d.ignored[member.Key]
}

func demands(word string) bool {
	return slices.Contains([]string{"expect", "expected", "must", "should", "required", "forbidden", "assert", "response", "output"}, word)
}

func isVerdictWord(word string) bool {
	for stem := range strings.FieldsSeq(verdictWords) {
		if strings.HasPrefix(word, stem) {
			return true
		}
	}
	return false
}

func (f *Fields) unread(yield func(*Value) bool) {
	for i, member := range f.Object.Items {
		if !f.read[i] && !yield(member) {
			return
		}
	}
}

func (f *Fields) refuse(member *Value) {
	hint := `remove it, or start its name with "_" if it is only a note`
	if nearest := f.nearest(member.Key); nearest != "" {
		hint = `did you mean "` + nearest + `"?`
	} else if len(f.known) <= 12 {
		hint = "the fields here are " + strings.Join(f.known, ", ") + "; " + hint
	}
	f.Errorf(member, hint, "%s is not understood, and could change the verdict", Quote(member.Key))
}

func (f *Fields) nearest(key string) string { return Nearest(key, f.known) }

// Nearest returns the name of which word looks like a misspelling, or "".
func Nearest(word string, names []string) string {
	best, least := "", min(3, (len(word)+3)/3)
	for _, name := range names {
		if len(word)-len(name) >= least || len(name)-len(word) >= least {
			continue
		}
		if distance := levenshtein.Distance(strings.ToLower(word), strings.ToLower(name), nil); distance < least {
			best, least = name, distance
		}
	}
	return best
}

func splitWords(key string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range key {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
