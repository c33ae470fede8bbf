package http

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"skilltest/matchers"
)

// texts yields each name and value of a TextMap, a list's one by one.
func texts(fields *matchers.Object) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for name, value := range fields.All {
			values, isList := value.([]string)
			if text, isText := value.(string); isText && !isList {
				values = []string{text}
			}
			for _, text := range values {
				if !yield(name, text) {
					return
				}
			}
		}
	}
}

// scalar gives a string, number or boolean as text.
func scalar(value any) (string, bool) {
	switch value := matchers.Open(value).(type) {
	case string:
		return value, true
	case nil, []any, *matchers.Object:
		return "", false
	default:
		return matchers.JSON(value), true
	}
}

// settings reads an object of scalars that may have only the given keys.
func settings(object *matchers.Object, keys ...string) (map[string]string, error) {
	found := map[string]string{}
	for key, value := range object.All {
		text, ok := scalar(value)
		switch {
		case !slices.Contains(keys, key):
			return nil, fmt.Errorf("unknown key %q. %s", key, matchers.Suggest(key, keys))
		case ok:
			found[key] = text
		case value != nil:
			return nil, fmt.Errorf("%s must be a string", key)
		}
	}
	return found, nil
}

func readBasicAuth(value any) (username, password string, err error) {
	switch value := matchers.Open(value).(type) {
	case string:
		if username, password, found := strings.Cut(value, ":"); found {
			return username, password, nil
		}
	case *matchers.Object:
		given, err := settings(value, "username", "user", "password")
		if err != nil {
			return "", "", err
		}
		if username = given["username"] + given["user"]; strings.Contains(username, ":") {
			return "", "", errors.New("a username cannot hold a colon")
		}
		if len(given) > 0 && (given["username"] == "" || given["user"] == "") {
			return username, given["password"], nil
		}
	}
	return "", "", errors.New(`write { username = "…", password = "…" } or "username:password"`)
}
