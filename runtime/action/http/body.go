package http

import (
	"fmt"
	"os"
	"strings"

	"skilltest/matchers"
)

// body is what a request carries, and where it came from.
type body struct {
	given bool
	data  string
	file  string
	parts []part
}

func (b *builder) addBody() (err error) {
	switch args := b.args; {
	case args.Has("json"):
		b.body.data = matchers.JSON(b.admittedJSON(args.Value("json")))
		b.masker.LearnSome(b.body.data)
		b.setContentType("application/json", "json")
	case args.Has("form"):
		b.body.data = b.encodeFields("form", nil)
		b.setContentType("application/x-www-form-urlencoded", "urlencoded")
	case args.Has("multipart"):
		err = b.addMultipart()
	case args.Has("body"):
		b.body.data = args.String("body")
		b.masker.LearnSome(b.body.data)
	case args.Has("body_file"):
		b.body.file = args.String("body_file")
		b.body.data, err = readUpload(b.body.file, b.limit)
		b.masker.LearnSome(b.body.data)
	default:
		return nil
	}
	b.body.given = true
	return err
}

// admittedJSON leaves out the default credentials that may not go where the request goes.
func (b *builder) admittedJSON(value any) any {
	object, isObject := value.(*matchers.Object)
	if !b.elsewhere || !isObject {
		return value
	}
	admitted := matchers.NewObject(object.Len())
	for key, member := range object.All {
		text, isScalar := scalar(member)
		if !isScalar {
			text = matchers.JSON(member)
		}
		if b.admits("json", key, text) {
			admitted.Set(key, member)
		}
	}
	return admitted
}

// setContentType gives way to the case's own header, and to a default of the same family.
func (b *builder) setContentType(usual, family string) {
	if !b.writes("Content-Type") && !strings.Contains(b.header.Get("Content-Type"), family) {
		b.header["Content-Type"] = []string{usual}
	}
}

func readUpload(path string, limit int) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read the file to send: %w", err)
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("cannot send %s: it is not a regular file", path)
	case info.Size() > int64(limit):
		return "", tooLarge{path, limit}
	}
	data, err := os.ReadFile(path)
	return asString(data), err
}
