package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/joho/godotenv"
)

// An envFile is a .env file as citemap sees it: beneath the environment.
type envFile struct {
	path      string
	text      []byte
	values    map[string]string
	lookupEnv func(name string) (string, bool)
}

func readEnvFile(path string, lookupEnv func(string) (string, bool)) (*envFile, error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	values, err := godotenv.UnmarshalBytes(text)
	if err != nil {
		// The parser's own message quotes the file, passwords included.
		return nil, fmt.Errorf("%s has a line that is not NAME=value", path)
	}
	return &envFile{path: path, text: text, values: values, lookupEnv: lookupEnv}, nil
}

func (f *envFile) get(name string) string {
	if value, ok := f.lookupEnv(name); ok {
		return value
	}
	return f.values[name]
}

// setDefault appends a setting that has no value yet. It changes no existing line.
func (f *envFile) setDefault(name, value string) error {
	if f.get(name) != "" {
		return nil
	}
	if _, ok := f.lookupEnv(name); ok {
		return fmt.Errorf("%s is empty in the environment, which hides %s: unset it", name, f.path)
	}
	line := name + "=" + value + "\n"
	if len(f.text) > 0 && f.text[len(f.text)-1] != '\n' {
		line = "\n" + line
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line)
	f.text, f.values[name] = append(f.text, line...), value
	return errors.Join(err, file.Close())
}
