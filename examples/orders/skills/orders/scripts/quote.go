// Command quote prints what an order would cost, in cents.
package main

import (
	"fmt"
	"os"
	"strconv"
)

const bulkFrom = 10

func main() {
	if len(os.Args) != 3 {
		fail("usage: quote UNIT_PRICE_IN_CENTS QUANTITY")
	}
	price, quantity := positive("price", os.Args[1]), positive("quantity", os.Args[2])
	subtotal, discount := price*quantity, 0
	if quantity >= bulkFrom {
		discount = subtotal / 10
	}
	fmt.Printf("{\"subtotal\": %d, \"discount\": %d, \"total\": %d}\n", subtotal, discount, subtotal-discount)
}

func positive(name, text string) int {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 {
		fail(name + " must be a whole number above zero")
	}
	return number
}

func fail(message string) {
	fmt.Fprintln(os.Stderr, message)
	os.Exit(1)
}
