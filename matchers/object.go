package matchers

// Members is a value with named parts. A part that is an error fails the check that reads it.
type Members interface {
	Get(key string) (any, bool)
	Keys() []string
}

// Object is a JSON object that keeps its keys in order. A nil Object reads as empty.
type Object struct {
	keys   []string
	values []any
	index  map[string]int // built once scanning the keys would be slow
}

const indexedFrom = 16

// NewObject returns an empty object with room for size keys.
func NewObject(size int) *Object {
	return &Object{keys: make([]string, 0, size), values: make([]any, 0, size)}
}

// Len returns the number of keys.
func (o *Object) Len() int { return len(o.Keys()) }

// Keys returns the keys in order. The caller must not change them.
func (o *Object) Keys() []string {
	if o == nil {
		return nil
	}
	return o.keys
}

// Get returns the value at key.
func (o *Object) Get(key string) (any, bool) {
	if i := o.find(key); i >= 0 {
		return o.values[i], true
	}
	return nil, false
}

// All yields each key and value in order.
func (o *Object) All(yield func(string, any) bool) {
	for i, key := range o.Keys() {
		if !yield(key, o.values[i]) {
			return
		}
	}
}

// Set adds a key at the end, or replaces its value in place.
func (o *Object) Set(key string, value any) {
	if i := o.find(key); i >= 0 {
		o.values[i] = value
		return
	}
	o.keys = append(o.keys, key)
	o.values = append(o.values, value)
	switch {
	case o.index != nil:
		o.index[key] = len(o.keys) - 1
	case len(o.keys) == indexedFrom:
		o.index = make(map[string]int, cap(o.keys))
		for i, k := range o.keys {
			o.index[k] = i
		}
	}
}

func (o *Object) find(key string) int {
	if o != nil && o.index != nil {
		if i, ok := o.index[key]; ok {
			return i
		}
		return -1
	}
	for i, k := range o.Keys() {
		if k == key {
			return i
		}
	}
	return -1
}
