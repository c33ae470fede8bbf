package dsl

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"skilltest/matchers"
)

var dataFunctions = sync.OnceValue(func() map[string]dataFunction {
	return map[string]dataFunction{
		"file": onText(readFile), "filebase64": onText(readFileBase64), "fileexists": onText(fileExists),
		"fileset": {minArgs: 2, maxArgs: 2, run: fileSet}, "abspath": onText(absolutePath),
		"basename": textToText(filepath.Base), "dirname": textToText(filepath.Dir),

		"jsondecode": onText(decodeJSON), "jsonencode": {minArgs: 1, maxArgs: 1, run: encodeJSON},
		"csvdecode":    onText(func(_ callSite, text string) (any, error) { return decodeCSV(text) }),
		"base64encode": textToText(func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }),
		"base64decode": onText(decodeBase64), "urlencode": textToText(url.QueryEscape),
		"sha256": textToText(func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }),

		"tobool":   converter("true or false", func(value any) (any, bool) { return toBool(value) }),
		"tostring": converter("a string", func(value any) (any, bool) { return scalarText(value) }),
		"tonumber": converter("a number", toNumber),

		"startswith": onTwoTexts(strings.HasPrefix), "endswith": onTwoTexts(strings.HasSuffix), "strcontains": onTwoTexts(strings.Contains),
		"alltrue": onList(func(items []any) (any, error) { return countTrue(items) == len(items), nil }),
		"anytrue": onList(func(items []any) (any, error) { return countTrue(items) > 0, nil }),
		"one":     onList(onlyElement), "sum": onList(sum), "index": {minArgs: 2, maxArgs: 2, run: indexOf},
		"range": {minArgs: 1, maxArgs: 3, run: numberRange},

		"env":       {minArgs: 1, maxArgs: 2, run: environment},
		"raw":       {minArgs: 1, maxArgs: 1, run: func(_ callSite, args []any) (any, error) { return args[0], nil }},
		"uuid":      {impure: true, run: newUUID},
		"timestamp": {impure: true, run: timestamp},
	}
})

func textArguments(args []any) ([]string, error) {
	texts := make([]string, len(args))
	for i, arg := range args {
		var isText bool
		if texts[i], isText = scalarText(arg); !isText {
			return nil, fmt.Errorf("argument %d must be a string, not %s", i+1, typeName(arg))
		}
	}
	return texts, nil
}

func onTexts(count int, run func(callSite, []string) (any, error)) dataFunction {
	return dataFunction{minArgs: count, maxArgs: count, run: func(c callSite, args []any) (any, error) {
		texts, err := textArguments(args)
		if err != nil {
			return nil, err
		}
		return run(c, texts)
	}}
}

func onText(run func(callSite, string) (any, error)) dataFunction {
	return onTexts(1, func(c callSite, texts []string) (any, error) { return run(c, texts[0]) })
}

func textToText(change func(string) string) dataFunction {
	return onText(func(_ callSite, text string) (any, error) { return change(text), nil })
}

func onTwoTexts(test func(string, string) bool) dataFunction {
	return onTexts(2, func(_ callSite, texts []string) (any, error) { return test(texts[0], texts[1]), nil })
}

func onList(run func([]any) (any, error)) dataFunction {
	return dataFunction{minArgs: 1, maxArgs: 1, run: func(_ callSite, args []any) (any, error) {
		items, isList := args[0].([]any)
		if !isList {
			return nil, fmt.Errorf("the argument must be a list, not %s", typeName(args[0]))
		}
		return run(items)
	}}
}

// converter makes a conversion that leaves null as it is.
func converter(wanted string, convert func(any) (any, bool)) dataFunction {
	return dataFunction{minArgs: 1, maxArgs: 1, run: func(_ callSite, args []any) (any, error) {
		if args[0] == nil {
			return nil, nil
		}
		if converted, ok := convert(args[0]); ok {
			return converted, nil
		}
		return nil, Fault(Span{}, "%s is not %s", matchers.JSON(args[0]), wanted).Advise("Check the value, or use try() to allow for it.")
	}}
}

func toNumber(value any) (any, bool) {
	if number, isNumber := value.(json.Number); isNumber {
		return number, true
	}
	text, _ := value.(string)
	parsed, err := numberToCty(json.Number(strings.TrimSpace(text)), &spellings{})
	if err != nil {
		return nil, false
	}
	number, err := numberFromCty(parsed.AsBigFloat())
	return number, err == nil
}

func decodeJSON(_ callSite, text string) (any, error) {
	value, err := matchers.ParseJSON(text)
	if err != nil {
		return nil, Fault(Span{}, "%v", err).Advise("JSON has no comments, single quotes or trailing commas.")
	}
	return matchers.Detach(value), nil
}

// encodeJSON sorts keys and escapes HTML, as Terraform does.
func encodeJSON(_ callSite, args []any) (any, error) {
	decoder := json.NewDecoder(strings.NewReader(matchers.JSON(args[0])))
	decoder.UseNumber()
	var unordered any
	if err := decoder.Decode(&unordered); err != nil {
		return nil, err
	}
	text, err := json.Marshal(unordered)
	return string(text), err
}

func decodeBase64(_ callSite, text string) (any, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	return string(data), err
}

func countTrue(items []any) int {
	count := 0
	for _, item := range items {
		if isTrue, _ := toBool(item); isTrue {
			count++
		}
	}
	return count
}

func onlyElement(items []any) (any, error) {
	switch len(items) {
	case 0:
		return nil, nil
	case 1:
		return items[0], nil
	}
	return nil, fmt.Errorf("the list has %d elements", len(items))
}

func indexOf(_ callSite, args []any) (any, error) {
	items, _ := args[0].([]any)
	if i := slices.IndexFunc(items, func(item any) bool { return matchers.Equal(item, args[1]) }); i >= 0 {
		return json.Number(strconv.Itoa(i)), nil
	}
	return nil, errors.New("the list does not hold that value")
}

func environment(c callSite, args []any) (any, error) {
	name, _ := scalarText(args[0])
	value, isSet := os.LookupEnv(name)
	switch {
	case isSet:
		c.spec.observe(name, value, false)
		return value, nil
	case len(args) == 2:
		c.spec.observe(name, args[1], false)
		return args[1], nil
	case c.lenient:
		return unknown{}, nil
	}
	return nil, Fault(Span{}, "the environment variable %s is not set", name).Advise(`Set it, or give a default: env("%s", "…").`, name)
}

func timestamp(c callSite, _ []any) (any, error) {
	return c.drawn(time.Now().UTC().Format(time.RFC3339)), nil
}

func newUUID(c callSite, _ []any) (any, error) {
	var b [16]byte
	_, err := rand.Read(b[:])
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80 // version 4, RFC 9562 variant
	return c.drawn(fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])), err
}
