package input_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"citemap/loader/internal/input"
)

const sample = "title,year\nMarées “vives”,2020\n"

func encoded(t *testing.T, e encoding.Encoding) string {
	t.Helper()
	s, err := e.NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func zipped(s string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	io.WriteString(w, s)
	w.Close()
	return out.String()
}

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	for name, content := range map[string]string{
		"plain":            sample,
		"UTF-8 mark":       encoded(t, unicode.UTF8BOM),
		"UTF-16LE":         encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":         encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16LE no mark": encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"UTF-16BE no mark": encoded(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"UTF-32":           encoded(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
		"Windows-1252":     encoded(t, charmap.Windows1252),
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"NUL padding":      strings.Replace(sample, "title", "title\x00", 1) + strings.Repeat("\x00", 500),
		"mark in mid-file": strings.Replace(sample, "\n", "\n\uFEFF", 1),
		"gzip":             zipped(sample),
		"gzip in parts":    zipped(sample[:5]) + zipped(sample[5:]),
		"gzip of UTF-16":   zipped(encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))),
	} {
		t.Run(name, func(t *testing.T) {
			in, err := input.Open(iotest.OneByteReader(strings.NewReader(content)), "x")
			if err != nil {
				t.Fatal(err)
			}
			got, err := io.ReadAll(in)
			if err != nil || string(got) != sample || in.Head.Text != sample || !in.Head.Whole {
				t.Errorf("got %q, head %+v, error %v", got, in.Head, err)
			}
			if legacy := in.FirstLegacyLine(); (legacy == 2) != (name == "Windows-1252") {
				t.Errorf("first legacy line = %d", legacy)
			}
		})
	}
}

func TestLegacyBytesLateInALongFile(t *testing.T) {
	in, err := input.Open(strings.NewReader(strings.Repeat("é\r\n", 200_000)+"Mar\xe9es"), "x")
	if err != nil {
		t.Fatal(err)
	}
	got, _ := io.ReadAll(in)
	if string(got) != strings.Repeat("é\n", 200_000)+"Marées" || in.FirstLegacyLine() != 200_001 {
		t.Errorf("ends in %q, first legacy line %d", got[len(got)-12:], in.FirstLegacyLine())
	}
}

func TestTruncatedGzipIsNamed(t *testing.T) {
	whole := zipped(sample)
	for _, size := range []int{3, len(whole) / 2, len(whole) - 1} {
		in, err := input.Open(strings.NewReader(whole[:size]), "x")
		if err == nil {
			_, err = io.ReadAll(in)
		}
		if err == nil || !strings.Contains(err.Error(), "gzip data ends too soon") {
			t.Errorf("cut at %d: error = %v", size, err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{sample, zipped(sample), "\xff\xfea\x00\r\x00", "caf\xe9\r\r\n\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		in, err := input.Open(bytes.NewReader(content), "x")
		if err != nil {
			return
		}
		if got, _ := io.ReadAll(in); !utf8.Valid(got) || bytes.ContainsAny(got, "\r\x00\uFEFF") {
			t.Errorf("decoded to %q", got)
		}
	})
}
