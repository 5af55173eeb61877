"""Every write. An action is one transaction, takes its match's lock first, and wakes the workers on commit."""
