-- The folder of this database, for the view over positions that stay in Parquet. A relative path
-- would be read from the caller's directory, and an absolute one would break when the folder moves.
-- DuckDB puts its temporary directory beside the file that it opens; after ATTACH, set the
-- variable noughts_data instead. In a path with a question mark, DuckDB puts .tmp before that mark.
-- Glob characters are escaped.
create macro internal.data_folder() as
    regexp_replace(
        coalesce(
            getvariable('noughts_data'),
            nullif(parse_dirpath(replace(current_setting('temp_directory'), '.tmp?', '?')), ''),
            '.'
        ),
        '([\[*?])', '[\1]', 'g'
    )
