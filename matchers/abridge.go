package matchers

import (
	"fmt"
	"strings"
)

const (
	abridgedBytes = 2 << 10
	// A secret is masked only if it is whole, so a string is cut no sooner than this.
	wholeTextBytes = 64 << 10
)

// abridged returns v as JSON that is short enough to show. It leaves out whole elements and keys,
// and says how many.
func abridged(v any) string {
	room := abridgedBytes
	return JSON(abridge(v, &room))
}

func abridge(v any, room *int) any {
	v = canonical(v)
	*room -= 4
	if list := asSequence(v); list != nil {
		items, size := []any{}, list.count()
		for len(items) < size && *room > 0 {
			items = append(items, abridge(list.at(len(items)), room))
		}
		if left := size - len(items); left > 0 {
			items = append(items, fmt.Sprintf("… %d more", left))
		}
		return items
	}
	if object, ok := v.(Members); ok {
		kept, keys := NewObject(0), object.Keys()
		for i, key := range keys {
			if *room <= 0 {
				kept.Set("…", fmt.Sprintf("%d more", len(keys)-i))
				break
			}
			part, _ := object.Get(key)
			*room -= len(key)
			kept.Set(cutText(key), abridge(part, room))
		}
		return kept
	}
	if text, ok := v.(string); ok {
		v = cutText(text)
	}
	*room -= len(JSON(v))
	return v
}

func cutText(text string) string {
	if len(text) <= wholeTextBytes {
		return text
	}
	return fmt.Sprintf("%s… %d more bytes", strings.ToValidUTF8(text[:wholeTextBytes], ""), len(text)-wholeTextBytes)
}
