package http

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/text/encoding/htmlindex"

	"skilltest/dsl/skill"
	"skilltest/runtime/proc"
)

// readText reads the body whole, unpacked and as UTF-8. Beside an error it gives what had arrived.
func readText(reply *http.Response, limit int) (string, error) {
	defer reply.Body.Close()
	if reply.Request.Method == http.MethodHead || reply.ContentLength == 0 || reply.StatusCode == http.StatusSwitchingProtocols {
		return "", nil
	}
	text, err := readBody(reply, limit)
	if err != nil {
		return text, err
	}
	return decodeCharset(text, reply.Header.Get("Content-Type")), nil
}

// trustedLength is the most memory that a Content-Length gets before the body has arrived.
const trustedLength = 16 << 20

func readBody(reply *http.Response, limit int) (string, error) {
	codings := reply.Header["Content-Encoding"]
	switch {
	case reply.ContentLength > int64(limit):
		return "", tooLarge{"the reply", limit}
	case reply.ContentLength > 0 && reply.ContentLength <= trustedLength && codings == nil:
		data := make([]byte, reply.ContentLength)
		n, err := io.ReadFull(reply.Body, data)
		return asString(data[:n]), err
	}
	source, err := unpack(reply.Body, strings.Join(codings, ","))
	if err != nil {
		return "", err
	}
	body := &proc.Buffer{Limit: limit}
	_, err = io.CopyBuffer(body, source, make([]byte, 4<<10))
	switch text, lost := body.Take(); {
	case errors.Is(err, proc.ErrOverflow):
		return "", tooLarge{"the reply", limit}
	case lost != nil:
		return "", ours{lost}
	default:
		return text, err
	}
}

// unpack ignores a coding that is none, such as the "utf-8" that some servers put there.
func unpack(source io.Reader, codings string) (_ io.Reader, err error) {
	const mostCodings = 4
	if strings.Count(codings, ",") >= mostCodings {
		return nil, fmt.Errorf("its Content-Encoding names more than %d codings", mostCodings)
	}
	for _, coding := range slices.Backward(strings.Split(strings.ToLower(codings), ",")) {
		switch coding = strings.TrimSpace(coding); coding {
		case "gzip", "x-gzip":
			source, err = gzip.NewReader(source)
		case "deflate":
			source, err = inflate(bufio.NewReader(source))
		case "br", "zstd", "compress":
			err = ours{fmt.Errorf("the reply is packed with %s, and skilltest unpacks only gzip and deflate; leave it out of Accept-Encoding", coding)}
		}
		if errors.Is(err, io.EOF) {
			return http.NoBody, nil
		} else if err != nil {
			return nil, err
		}
	}
	return source, nil
}

// inflate takes "deflate" with the zlib wrapper that the standard asks for, or without, as some servers send it.
func inflate(source *bufio.Reader) (io.Reader, error) {
	head, err := source.Peek(2)
	if err != nil {
		return nil, err
	}
	if head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
		return zlib.NewReader(source)
	}
	return flate.NewReader(source), nil
}

// decodeCharset copies nothing for plain UTF-8. As in a browser, a byte order mark beats the declared charset.
func decodeCharset(text, contentType string) string {
	if strings.HasPrefix(text, "\ufeff") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return skill.DecodeText([]byte(text))
	}
	if !strings.Contains(contentType, ";") || strings.HasSuffix(contentType, "=utf-8") {
		return text
	}
	_, parameters, _ := mime.ParseMediaType(contentType)
	charset, err := htmlindex.Get(parameters["charset"])
	if name, _ := htmlindex.Name(charset); err != nil || name == "utf-8" {
		return text
	}
	decoded, _ := charset.NewDecoder().String(text) // these decoders replace what is malformed
	return decoded
}

// asString takes over bytes that nothing will change again.
func asString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
