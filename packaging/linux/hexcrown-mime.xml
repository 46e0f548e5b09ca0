<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexcrown">
    <comment>Hexcrown campaign</comment>
    <comment xml:lang="ru">Кампания Hexcrown</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="hexcrown"/>
    <glob pattern="*.hexcrown"/>
  </mime-type>
</mime-info>
