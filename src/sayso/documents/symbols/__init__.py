"""Characters whose meaning depends on their font: `m` in Symbol is μ, and U+F0FE in Wingdings ☑."""
