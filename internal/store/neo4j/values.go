package neo4j

import (
	driver "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"citemap/internal/model"
	"citemap/internal/store"
)

// Anyone can type a property of any type by hand, so a value of the wrong type reads as unset.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

func asInt(value any) int { return int(as[int64](value)) }

func asCount(value any) *int {
	if count, ok := value.(int64); ok {
		return new(int(count))
	}
	return nil
}

func asKey(value any) model.Key { return model.Key(as[int64](value)) }

func asList[T any](value any, convert func(any) T) []T { return model.Map(as[[]any](value), convert) }

// integers makes a list that the driver sends without reflection, and never as null.
func integers[S ~[]T, T ~int32 | ~int64](numbers S) []int64 {
	list := make([]int64, len(numbers))
	for i, number := range numbers {
		list[i] = int64(number)
	}
	return list
}

// nullIfZero keeps unset ranks out of the database.
func nullIfZero(rank int) any {
	if rank == 0 {
		return nil
	}
	return rank
}

func toProperty(value any) any {
	if date, ok := value.(model.Date); ok {
		return driver.DateOf(date.Time())
	}
	return value
}

func fromProperty(typ store.FieldType, property any) any {
	switch typ {
	case store.Day:
		if date, ok := property.(driver.Date); ok {
			return model.DateOf(date.Time())
		}
		return nil
	case store.Texts:
		return asList(property, as[string])
	case store.Numbers:
		return asList(property, as[int64])
	default:
		return property
	}
}
