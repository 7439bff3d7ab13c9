<tileset name="slab" tilewidth="48" tileheight="48" columns="0">
 <grid orientation="isometric" width="48" height="32"/>
 <tile id="0"><image source="slab.png" width="48" height="48"/><objectgroup><object id="1" x="0" y="0" width="32" height="16"/></objectgroup></tile>
</tileset>
