package matchers

import (
	"encoding/json"
	"iter"
	"strings"
	"sync"
)

// document is JSON text that is known to be valid.
type document struct {
	text    string
	indexes map[int]*index // by the offset of the container; complete when ParseJSON returns
}

// index spares a long container from being scanned again.
type index struct {
	children []int32 // where each element or key starts
	span     int
	once     sync.Once
	values   map[string]int32 // where each key's value starts
}

// lazy is a list or object that has not been decoded.
type lazy struct {
	doc   *document
	start int
}

type (
	lazyList   struct{ lazy }
	lazyObject struct{ lazy }
)

func (d *document) addIndex(start, end int, children []int32) {
	if d.indexes == nil {
		d.indexes = map[int]*index{}
	}
	d.indexes[start] = &index{children: children, span: end - start}
}

func (d *document) valueAt(at int) any {
	switch d.text[at] {
	case '{':
		return lazyObject{lazy{d, at}}
	case '[':
		return lazyList{lazy{d, at}}
	case '"':
		return unescape(d.text[at+1 : d.closingQuote(at)])
	case 't':
		return true
	case 'f':
		return false
	case 'n':
		return nil
	}
	end := at + 1
	for c := byteAt(d.text, end); isDigit(c) || strings.IndexByte(".eE+-", c) >= 0; c = byteAt(d.text, end) {
		end++
	}
	return json.Number(d.text[at:end])
}

// keyAt returns the key that starts at an offset, and where its value starts.
func (d *document) keyAt(at int) (string, int) {
	end := d.closingQuote(at)
	colon := skipSpace(d.text, end+1)
	return unescape(d.text[at+1 : end]), skipSpace(d.text, colon+1)
}

func (d *document) closingQuote(at int) int {
	for {
		at += 1 + strings.IndexByte(d.text[at+1:], '"')
		slashes := 0
		for d.text[at-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return at
		}
	}
}

// children yields where each element or key starts.
func (l lazy) children(yield func(int) bool) {
	if index := l.doc.indexes[l.start]; index != nil {
		for _, at := range index.children {
			if !yield(int(at)) {
				return
			}
		}
		return
	}
	text := l.doc.text
	at := skipSpace(text, l.start+1)
	if text[at] == closerOf(text[l.start]) || !yield(at) {
		return
	}
	for depth := 1; depth > 0; at++ {
		switch text[at] {
		case '"':
			at = l.doc.closingQuote(at)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case ',':
			if depth == 1 && !yield(skipSpace(text, at+1)) {
				return
			}
		}
	}
}

// count returns the number of elements, or of keys with their repeats.
func (l lazy) count() int {
	if index := l.doc.indexes[l.start]; index != nil {
		return len(index.children)
	}
	n := 0
	for range l.children {
		n++
	}
	return n
}

// span is the length of the text. For a short container it is an estimate.
func (l lazy) span() int {
	if index := l.doc.indexes[l.start]; index != nil {
		return index.span
	}
	return indexedSpan / 8
}

// at returns the element at i, which must exist.
func (l lazyList) at(i int) any {
	if index := l.doc.indexes[l.start]; index != nil {
		return l.doc.valueAt(int(index.children[i]))
	}
	for at := range l.children {
		if i == 0 {
			return l.doc.valueAt(at)
		}
		i--
	}
	return nil
}

func (l lazyList) open() []any {
	items := make([]any, 0, l.count())
	for at := range l.children {
		items = append(items, l.doc.valueAt(at))
	}
	return items
}

// entries yields each key, repeats included, and where its value starts.
func (l lazyObject) entries() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for at := range l.children {
			if !yield(l.doc.keyAt(at)) {
				return
			}
		}
	}
}

func (l lazyObject) open() *Object {
	object := NewObject(l.count())
	for key, at := range l.entries() {
		object.Set(key, l.doc.valueAt(at))
	}
	return object
}

func (l lazyObject) Keys() []string {
	distinct := NewObject(l.count())
	for key := range l.entries() {
		distinct.Set(key, nil)
	}
	return distinct.Keys()
}

func (l lazyObject) Get(key string) (any, bool) {
	at := l.find(key)
	if at == 0 {
		return nil, false
	}
	return l.doc.valueAt(at), true
}

// find returns where the key's last value starts, or 0.
func (l lazyObject) find(key string) (found int) {
	if index := l.doc.indexes[l.start]; index != nil && len(index.children) >= indexedFrom {
		index.once.Do(func() {
			index.values = make(map[string]int32, len(index.children))
			for k, at := range l.entries() {
				index.values[k] = int32(at)
			}
		})
		return int(index.values[key])
	}
	for k, at := range l.entries() {
		if k == key {
			found = at
		}
	}
	return found
}
