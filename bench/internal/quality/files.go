package quality

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
)

func readJSONLines[T any](path string) ([]T, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var records []T
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var record T
		if err := decoder.Decode(&record); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		records = append(records, record)
	}
	return records, nil
}

type labelled struct{ id, label string }

// readLabels reads a table of ids and labels under a header.
func readLabels(path string) ([]labelled, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.FieldsPerRecord = 2
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var labels []labelled
	for _, row := range rows[min(1, len(rows)):] {
		labels = append(labels, labelled{row[0], row[1]})
	}
	return labels, nil
}
