package secret

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

const (
	prefixMask = 1<<(8*shortest) - 1
	filterBits = 18
)

// index finds any number of needles in one pass. Unlike an automaton, it takes
// new needles between searches at no extra cost.
type index struct {
	needles map[string]bool  // true: base64 that ends in the middle of a character
	lengths map[uint64][]int // of the needles that start with those bytes
	filter  []uint64         // a bit for each such start, to spare most look-ups
}

func (x *index) add(value string) {
	if x.needles == nil {
		x.needles, x.lengths, x.filter = map[string]bool{}, map[uint64][]int{}, make([]uint64, 1<<filterBits/64)
	}
	x.insert(value, false)
	x.insert(strings.ReplaceAll(value, " ", "+"), false)
	x.insert(asLatin1(value), false)
	x.insertBase64(value)
	// Base64 is not decoded, so JSON within it, as in a JWT, is looked for in its usual two spellings.
	for _, escapesHTML := range [...]bool{false, true} {
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(escapesHTML)
		_ = encoder.Encode(value) // a string always encodes
		if escaped := quoted.String()[1 : quoted.Len()-len("\"\n")]; escaped != value {
			x.insertBase64(escaped)
		}
	}
}

// asLatin1 is how many servers read, and so echo, a header that is not ASCII.
func asLatin1(value string) string {
	misread, _ := charmap.ISO8859_1.NewDecoder().String(value) // every byte has a character
	return misread
}

func (x *index) insertBase64(value string) {
	for offset := range 3 {
		// Only the characters that the value alone decides, wherever it starts in the encoded data.
		data := append(make([]byte, offset), value...)
		for _, encoding := range [...]*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
			x.insert(encoding.EncodeToString(data)[(offset*8+5)/6:len(data)*8/6], len(data)%3 != 0)
		}
	}
}

func (x *index) insert(needle string, partial bool) {
	x.needles[needle] = partial
	var prefix uint64
	for i := range shortest {
		prefix = prefix<<8 | uint64(needle[i])
	}
	if !slices.Contains(x.lengths[prefix], len(needle)) {
		x.lengths[prefix] = append(x.lengths[prefix], len(needle))
	}
	word, bit := filterSlot(prefix)
	x.filter[word] |= bit
}

func filterSlot(prefix uint64) (word, bit uint64) {
	hash := prefix * 0x9e3779b97f4a7c15 >> (64 - filterBits)
	return hash / 64, 1 << (hash % 64)
}

func (x *index) find(text string, found []span) []span {
	if x.needles == nil {
		return found
	}
	var prefix uint64
	for i := range len(text) {
		prefix = (prefix<<8 | uint64(text[i])) & prefixMask
		if word, bit := filterSlot(prefix); x.filter[word]&bit == 0 || i+1 < shortest {
			continue
		}
		start := i + 1 - shortest
		for _, length := range x.lengths[prefix] {
			end := start + length
			if end > len(text) {
				continue
			}
			if partial, ok := x.needles[text[start:end]]; partial {
				found = append(found, span{start, base64End(text, end)})
			} else if ok {
				found = append(found, span{start, end})
			}
		}
	}
	return found
}

// base64End takes in the character that holds a value's last bits, and any padding.
func base64End(text string, end int) int {
	if end < len(text) && (isNameByte(text[end]) || text[end] == '+' || text[end] == '/') {
		end++
	}
	return len(text) - len(strings.TrimLeft(text[end:], "="))
}
