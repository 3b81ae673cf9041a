package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSetDefault(t *testing.T) {
	for _, test := range []struct {
		name        string
		file        string
		environment map[string]string
		wantFile    string
		wantValue   string
		wantErr     bool
	}{
		{name: "empty file", wantFile: "KEY=new\n", wantValue: "new"},
		{name: "value in the file", file: "KEY='old'\n", wantFile: "KEY='old'\n", wantValue: "old"},
		{name: "blank in the file", file: "KEY=\n", wantFile: "KEY=\nKEY=new\n", wantValue: "new"},
		{name: "no final newline", file: "# mine\nA=1", wantFile: "# mine\nA=1\nKEY=new\n", wantValue: "new"},
		{name: "byte-order mark", file: "\ufeffKEY=old\r\n", wantFile: "\ufeffKEY=old\r\n", wantValue: "old"},
		{
			name: "UTF-16", file: "\xff\xfe#\x00", wantValue: "new",
			wantFile: "\xff\xfe#\x00\n\x00K\x00E\x00Y\x00=\x00n\x00e\x00w\x00\n\x00",
		},
		{name: "value in the environment", environment: map[string]string{"KEY": "set"}, wantValue: "set"},
		{name: "blank in the environment", environment: map[string]string{"KEY": ""}, wantErr: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), ".env")
			if err := os.WriteFile(path, []byte(test.file), 0o600); err != nil {
				t.Fatal(err)
			}
			read := func() *envFile {
				env, err := readEnvFile(path, func(name string) (string, bool) {
					value, ok := test.environment[name]
					return value, ok
				})
				if err != nil {
					t.Fatal(err)
				}
				return env
			}

			if err := read().setDefault("KEY", "new"); (err != nil) != test.wantErr {
				t.Errorf("error = %v, want one: %t", err, test.wantErr)
			}
			text, _ := os.ReadFile(path)
			if got := read().get("KEY"); string(text) != test.wantFile || got != test.wantValue {
				t.Errorf("file %q gives %q; want %q giving %q", text, got, test.wantFile, test.wantValue)
			}
		})
	}
}
