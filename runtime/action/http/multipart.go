package http

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/textproto"
	"path/filepath"
	"strings"

	"skilltest/matchers"
)

// part is one field or file of a multipart form.
type part struct {
	name, content         string
	file                  string
	filename, contentType string
}

func readParts(fields *matchers.Object) ([]part, error) {
	var parts []part
	for name, value := range fields.All {
		items, isList := matchers.Open(value).([]any)
		if !isList && value != nil {
			items = []any{value}
		}
		for _, item := range items {
			p, err := readPart(name, item)
			if err == nil && hasControl(p.name+p.filename+p.contentType) {
				err = errors.New("its name, filename or content_type holds a control character")
			}
			if err != nil {
				return nil, fmt.Errorf("part %q: %w", name, err)
			}
			parts = append(parts, p)
		}
	}
	return parts, nil
}

func readPart(name string, value any) (part, error) {
	if text, ok := scalar(value); ok {
		return part{name: name, content: text}, nil
	}
	object, _ := matchers.Open(value).(*matchers.Object)
	given, err := settings(object, "file", "content", "filename", "content_type")
	if err != nil {
		return part{}, err
	}
	p := part{name, given["content"], given["file"], given["filename"], given["content_type"]}
	if _, hasContent := given["content"]; hasContent == (p.file != "") {
		return p, errors.New(`write text, { file = "path" } or { content = "text" }`)
	}
	if p.file != "" {
		p.filename = cmp.Or(p.filename, filepath.Base(p.file))
	}
	if p.filename != "" && p.contentType == "" {
		p.contentType = cmp.Or(mime.TypeByExtension(filepath.Ext(p.filename)), "application/octet-stream")
	}
	return p, nil
}

func (b *builder) addMultipart() error {
	parts, err := readParts(b.args.Object("multipart"))
	if err != nil {
		return err
	}
	var data strings.Builder
	form := multipart.NewWriter(&data)
	for _, p := range parts {
		if !b.admits("multipart", p.name, p.content) {
			continue
		}
		if p.file != "" && !filepath.IsAbs(p.file) {
			p.file = filepath.Join(b.args.Dir("multipart"), p.file)
		}
		if err := p.write(form, b.limit); err != nil {
			return err
		}
		b.body.parts = append(b.body.parts, p)
	}
	err = form.Close()
	b.body.data = data.String()
	b.header.Set("Content-Type", form.FormDataContentType()) // no other would have the boundary
	return err
}

func (p part) write(form *multipart.Writer, limit int) (err error) {
	if p.file != "" {
		if p.content, err = readUpload(p.file, limit); err != nil {
			return err
		}
	}
	disposition := "form-data; name=" + doubleQuote(p.name)
	if p.filename != "" {
		disposition += "; filename=" + doubleQuote(p.filename)
	}
	header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
	if p.contentType != "" {
		header.Set("Content-Type", p.contentType)
	}
	writer, err := form.CreatePart(header)
	if err == nil {
		_, err = io.WriteString(writer, p.content)
	}
	return err
}

func doubleQuote(text string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`) + `"`
}
