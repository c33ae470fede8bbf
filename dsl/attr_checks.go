package dsl

import (
	"errors"
	"fmt"
	"strings"

	"skilltest/matchers"
)

// CheckPositive is the Check of an Int that must be above zero.
func CheckPositive(value any) error {
	if n, _ := value.(int); n <= 0 {
		return errors.New("it must be above zero")
	}
	return nil
}

// CheckEnvironment is the Check of a TextMap that holds environment variables.
func CheckEnvironment(value any) error {
	env, _ := value.(*matchers.Object)
	for name, value := range env.All {
		if _, isText := value.(string); !isText {
			return fmt.Errorf("%s must be one string, not a list", name)
		}
		if name == "" || strings.ContainsAny(name, "=\x00") {
			return fmt.Errorf("%q cannot be the name of an environment variable", name)
		}
	}
	return nil
}

// CheckCommand is the Check of Strings that hold a program and its arguments.
func CheckCommand(value any) error {
	if argv := value.([]string); len(argv) == 0 || argv[0] == "" {
		return Fault(Span{}, "no program is named").Advise(`Write the program and its arguments, as in ["go", "run", "."].`)
	}
	return nil
}
