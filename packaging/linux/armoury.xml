<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-armoury">
    <comment>Armoury campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="armoury"/>
    <glob pattern="*.armoury"/>
  </mime-type>
</mime-info>
