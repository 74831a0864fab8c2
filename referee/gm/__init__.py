"""What a GM can do. Each act is a small record with a `do`; `acts` checks who asks, logs it and asks twice."""
